"""Describe an estimator, and save and restore what it has learnt."""

import inspect
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import numpy as np
from sklearn.pipeline import Pipeline

# An estimator's class and parameters, nested ones too, as (path, value) pairs.
Settings = tuple[tuple[str, Any], ...]
State = list[dict[str, Any]]


def is_estimator(value: Any) -> bool:
    kind = type(value)
    fits = hasattr(kind, "fit") or hasattr(kind, "partial_fit")
    return fits and hasattr(value, "__dict__")


@lru_cache(maxsize=512)
def _parameter_names(cls: Any) -> tuple[str, ...]:
    return tuple(inspect.signature(cls.__init__).parameters)[1:]


def _walk(value: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    if value is None or isinstance(value, str | int | float):
        yield path, value
    elif isinstance(value, list | tuple | dict):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _walk(item, f"{path}/{key}")
    else:
        yield path, value
        if is_estimator(value) and path.count("/") < 20:
            for name in _parameter_names(type(value)):  # type: ignore[arg-type]
                yield from _walk(vars(value).get(name), f"{path}/{name}")


def _plain(value: Any) -> Any:
    if isinstance(value, np.generic):
        value = value.item()
    if value is None or isinstance(value, str | int | float):
        return value if value == value else "nan"
    if isinstance(value, np.ndarray):
        return hash(repr(value.tolist()))
    return f"<{getattr(value, '__name__', type(value).__name__)}>"


def describe(estimator: Any) -> tuple[Settings, list[Any]]:
    """The estimator's settings, and its parts: itself and the estimators that it was given."""
    items = list(_walk(estimator))
    settings = tuple((path, _plain(value)) for path, value in items)
    return settings, [value for _, value in items if is_estimator(value)]


def without_seeds(settings: Settings) -> Settings:
    """Another seed does not make another model."""
    incidental = ("random_state", "seed", "n_jobs", "verbose")
    return tuple(item for item in settings if not item[0].endswith(incidental))


def _last_step(estimator: Any) -> type:
    while isinstance(estimator, Pipeline):
        estimator = estimator.steps[-1][1]
    return type(estimator)


def name_of(estimator: Any) -> str:
    return _last_step(estimator).__name__


def is_model(estimator: Any) -> bool:
    return any(hasattr(_last_step(estimator), name) for name in ("predict", "predict_proba"))


def is_search(estimator: Any) -> bool:
    """A search is watched from inside; any other estimator is one closed box."""
    return hasattr(_last_step(estimator), "_run_search")


def tunes_itself(parts: list[Any]) -> bool:
    """LassoCV and its like choose a setting by cross-validation. Calibration chooses nothing."""
    names = [type(part).__name__ for part in parts]
    return any(name.endswith("CV") and not name.startswith("Calibrated") for name in names)


def starts_afresh(method: str, parts: list[Any]) -> bool:
    """Whether a fit is sure to forget earlier ones, as scikit-learn's do unless told not to."""
    stock = all(type(part).__module__.startswith("sklearn.") for part in parts)
    return stock and not keeps_learning(method, parts)


def keeps_learning(method: str, parts: list[Any]) -> bool:
    return method == "partial_fit" or any(vars(part).get("warm_start") is True for part in parts)


def learnt(parts: list[Any]) -> State:
    """The fitted attributes of each part."""
    state = []
    for part in parts:
        given = _parameter_names(type(part))  # type: ignore[arg-type]
        state.append({name: value for name, value in vars(part).items() if name not in given})
    return state


def newly_learnt(before: State, parts: list[Any]) -> State:
    """Without the parts that were fitted beforehand, and that this fit left alone."""
    return [
        new if any(value is not old.get(name) for name, value in new.items()) else {}
        for old, new in zip(before, learnt(parts), strict=True)
    ]


def lighten(state: State) -> None:
    """Keep only what a scorer asks of a model, so that a search's many fits can be freed."""
    for attributes in state:
        for name, value in list(attributes.items()):
            if name != "classes_" and not isinstance(value, str | int | float | None):
                del attributes[name]


def digest(state: State) -> int:
    """A number that changes when the fitted numbers do."""
    values = [value for attributes in state for value in attributes.values()]
    arrays = [np.asarray(value) for value in values if isinstance(value, np.ndarray | float)]
    labelled = [value.to_numpy() for value in values if hasattr(value, "iloc")]
    return hash(
        tuple(repr(a.tolist()) if a.dtype == object else a.tobytes() for a in arrays + labelled)
    )

"""Route the calls of every estimator and splitter through a listener, during an audit."""

import builtins
import inspect
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial, wraps
from typing import Any

import joblib

FITS = ("fit", "partial_fit")
PREDICTS = (
    "predict",
    "predict_proba",
    "predict_log_proba",
    "decision_function",
    "score",
    "score_samples",
)
STAGES = ("staged_predict", "staged_predict_proba", "staged_decision_function")
TRANSFORMS = ("transform", "fit_transform", "fit_predict")

# Takes the object, the method's name, the real method and its arguments.
Listener = Callable[[Any, str, Callable, tuple, dict], Any]


def replace(undo: ExitStack, owner: Any, name: str, value: Any) -> None:
    """Set an attribute until `undo` closes."""
    if name in vars(owner):
        undo.callback(setattr, owner, name, vars(owner)[name])
    else:
        undo.callback(delattr, owner, name)
    setattr(owner, name, value)


class Hooks:
    """While `listener` is set, it gets the calls made on the thread that began the audit."""

    def __init__(self, undo: ExitStack) -> None:
        self.listener: Listener | None = None
        self._undo = undo
        self._thread = threading.get_ident()
        self._done: set[tuple[type, tuple[str, ...]]] = set()

    @property
    def is_own_thread(self) -> bool:
        return threading.get_ident() == self._thread

    def watch(self, cls: type) -> None:
        """Hook a class that quacks like an estimator or a splitter."""
        names: tuple[str, ...]
        if any("fit" in vars(base) or "partial_fit" in vars(base) for base in cls.__mro__):
            names = FITS + PREDICTS + STAGES + TRANSFORMS
        elif any("get_n_splits" in vars(base) for base in cls.__mro__):
            names = ("split",)
        else:
            return
        for base in cls.__mro__[:-1]:
            if (base, names) not in self._done:
                self._done.add((base, names))
                for name in vars(base).keys() & names:
                    self._hook(base, name)

    def _hook(self, cls: type, name: str) -> None:
        method = vars(cls)[name]
        if inspect.isfunction(method):
            replace(self._undo, cls, name, self._watched(method, name))
        elif inspect.isfunction(getattr(method, "fn", None)):  # scikit-learn's `available_if`
            replace(self._undo, method, "fn", self._watched(method.fn, name))

    def _watched(self, method: Callable, name: str) -> Callable:
        @wraps(method)
        def watched(owner: Any, /, *args: Any, **kwargs: Any) -> Any:
            if self.listener is None or not self.is_own_thread:
                return method(owner, *args, **kwargs)
            return self.listener(owner, name, partial(method, owner), args, kwargs)

        return watched


def _loaded_classes() -> Iterator[type]:
    """Every class that could be an estimator or a splitter, without visiting all the rest."""
    waiting = [
        cls
        for cls in object.__subclasses__()
        if str(cls.__module__).startswith(("sklearn", "abc", "typing", "__main__"))
        or not {"fit", "partial_fit", "predict", "get_n_splits"}.isdisjoint(vars(cls))
    ]
    seen = set()
    while waiting:
        cls = waiting.pop()
        if id(cls) not in seen:
            seen.add(id(cls))
            waiting += type.__subclasses__(cls)
            yield cls


@contextmanager
def hooked() -> Iterator[Hooks]:
    build_class, set_up_parallel = builtins.__build_class__, joblib.Parallel.__init__
    submit = ThreadPoolExecutor.submit

    def build_and_watch(*args: Any, **kwargs: Any) -> Any:
        # The procedure may import or define an estimator as it runs.
        cls = build_class(*args, **kwargs)
        if isinstance(cls, type):
            hooks.watch(cls)
        return cls

    @wraps(set_up_parallel)
    def one_job(parallel: Any, *args: Any, **kwargs: Any) -> None:
        # What happens in a worker cannot be watched.
        set_up_parallel(parallel, *args, **kwargs)
        parallel.n_jobs = 1

    def run_now(executor: Any, function: Callable, /, *args: Any, **kwargs: Any) -> Future:
        if not hooks.is_own_thread:
            return submit(executor, function, *args, **kwargs)
        future: Future = Future()
        try:
            future.set_result(function(*args, **kwargs))
        except Exception as error:
            future.set_exception(error)
        return future

    with ExitStack() as undo:
        hooks = Hooks(undo)
        for cls in _loaded_classes():
            hooks.watch(cls)
        replace(undo, builtins, "__build_class__", build_and_watch)
        replace(undo, joblib.Parallel, "__init__", one_job)
        replace(undo, ThreadPoolExecutor, "submit", run_now)
        yield hooks

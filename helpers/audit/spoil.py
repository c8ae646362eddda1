"""Make a prediction as bad or as good as it can be, in the same form."""

from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from helpers.audit.calls import Prediction
from helpers.audit.tables import Floats, Ids, Mask, encode


def spoil(prediction: Prediction, truth: Floats, rows: Mask | None = None) -> Any:
    """Spoil these `rows`, or all. `truth` is the encoded target of every row of the data."""
    output, method = prediction.output, prediction.method.removeprefix("staged_")
    if method == "score":
        return output - 100 * (1 + abs(float(output))) if isinstance(output, Real) else output
    try:
        values = np.asarray(output)
    except ValueError:  # arrays of several shapes
        return output
    if not values.ndim or not values.size:
        return output
    if method != "predict":
        bad = _wrong_confidence(prediction, values, truth)
    elif prediction.classes is None and values.dtype.kind == "f" and not _are_labels(values, truth):
        bad = _far_off(values, truth)
    else:
        bad = _wrong_labels(prediction, values, truth)
    if rows is not None and len(rows) == len(values):
        bad = np.where(rows, bad.T, values.T).T
    if isinstance(output, pd.Series | pd.DataFrame):
        return (
            type(output)(bad).set_axis(output.index).set_axis(output.axes[-1], axis=output.ndim - 1)
        )
    return bad.tolist() if isinstance(output, list) else bad


def separated(prediction: Prediction, truth: Floats, low: float, high: float) -> Floats:
    """Chances of two classes that are `high` for the rows of the second, and otherwise `low`."""
    right = np.argmax(prediction.output, axis=1)
    if prediction.classes is not None:
        right = _right_class(prediction, prediction.classes, right, truth)
    chances = np.where(right == 1, high, low)
    return np.column_stack([1 - chances, chances])


def _are_labels(values: Any, truth: Floats) -> bool:
    return bool(np.isin(values, truth[:1000]).all()) and len(np.unique(truth[:1000])) <= 10


def _right_class(prediction: Prediction, classes: Any, guess: Ids, truth: Floats) -> Ids:
    """The true class where it is known, and elsewhere the model's guess."""
    if prediction.rows is None or len(prediction.rows.ids) != len(guess):
        return guess
    matches = truth[prediction.rows.ids, None] == encode(classes)[None, :, 0]
    return matches.argmax(axis=1) if matches.any(axis=1).all() else guess


def _wrong_labels(prediction: Prediction, values: Any, truth: Floats) -> Any:
    classes = prediction.classes
    if classes is None or values.ndim > 1 or not np.isin(values, classes).all():
        classes = np.unique(values)
        if len(classes) == 1 and values.dtype.kind in "biuf":
            return (values == 0).astype(values.dtype)
    classes = np.asarray(classes)
    guess = (values[..., None] == classes).argmax(axis=-1)
    right = _right_class(prediction, classes, guess, truth) if values.ndim == 1 else guess
    return classes[(right + 1) % len(classes)]


def _wrong_confidence(prediction: Prediction, values: Any, truth: Floats) -> Any:
    if values.ndim > 2 or values.dtype.kind != "f":
        return values
    margin = prediction.method.endswith("decision_function")
    width = values.shape[1] if values.ndim == 2 else 2
    right = values.argmax(axis=1) if values.ndim == 2 else (values > (0 if margin else 0.5)) * 1
    if np.shape(prediction.classes) == (width,):
        right = _right_class(prediction, prediction.classes, right, truth)
    chances = np.full((len(values), width), 0.01 / width)
    chances[np.arange(len(values)), (right + 1) % width] += 0.99
    if margin:
        chances = 10 * (chances - 0.5)
    elif prediction.method == "predict_log_proba":
        chances = np.log(chances)
    return chances if values.ndim == 2 else chances[:, 1]


def _far_off(values: Any, truth: Floats) -> Any:
    """Too high, so that logs still work, and in reverse order, so that correlations fall."""
    spread = values.std() if values.std() > 1e-9 * abs(values.mean()) else np.nanstd(truth) or 1.0
    return values.max() + (values.max() - values) + 10 * spread

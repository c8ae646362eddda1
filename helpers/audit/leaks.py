"""Put a measured influence into words."""

from typing import Literal

import numpy as np

from helpers.audit.calls import Prediction, Preparation
from helpers.audit.case import Case, Fault
from helpers.audit.report import Finding
from helpers.audit.usercode import Place
from helpers.audit.wording import at, count, in_words

# What the altered rows changed: the training data or settings; other scored rows on their way to
# the model; their own features, by their target; or other scored rows inside the model.
Route = Literal["training", "scoring", "own target", "inside"]


def leak_fault(
    case: Case,
    prediction: Prediction,
    route: Route,
    by_target: bool,
    line: int | None,
    step: Preparation | None,
) -> Fault:
    # In time, the altered rows come after any others that they have changed.
    future = case.times is not None and route != "own target"
    scored = prediction.known
    shown = None
    if step and step.rows:
        fitted = np.unique(step.rows.known)
        shared = int(np.isin(scored, fitted).sum())
        name = in_words(step.name)
        shown = (f"{at(line)} · {step.name}", fitted)
        rows = "all " * (len(fitted) == case.locator.size) + count(len(fitted), "row")
        if shared == len(fitted):
            message = (
                f"fits {name} on the {rows} being scored, so they set their own preparation: fit "
                "it on the training rows, and only transform the held-out ones"
            )
        else:
            are = "is" if shared == 1 else "are"
            message = (
                f"fits {name} on {rows}, and {shared:,} of them {are} scored later: put it in the "
                "pipeline"
            )
    elif future and route != "inside":
        message = (
            "lets later rows change what the model is given for earlier ones: use only the past "
            "(trailing windows, forward fills, statistics of the training rows)"
        )
    else:
        message = _MESSAGES[route].format(
            what="targets" if by_target else "values",
            rows=count(len(scored), "row"),
            model=prediction.model.name,
        )
    finding = Finding("future" if future else "leak", f"{at(line)} {message}", line)
    return Fault(finding, {prediction: scored}, shown)


_MESSAGES: dict[Route, str] = {
    "training": (
        "uses the {what} of {rows} scored later to prepare the model or its training data: work "
        "this out inside each fold, from the training rows only, or put the step in the pipeline"
    ),
    "scoring": (
        "prepares the held-out rows with their own {what}, so each one's prediction depends on the "
        "others: reuse what was learnt from the training rows"
    ),
    "own target": (
        "puts a row's own target into its features, so the model is handed the answer: leave the "
        "target out, or shift it so that only earlier values are used"
    ),
    "inside": (
        "gives {model} a way to learn from the {what} of the rows that it is scored on: make fit "
        "start afresh from its training rows, and make predict and transform learn nothing"
    ),
}


def preparation_at(
    place: Place | None, preparations: list[Preparation], prediction: Prediction
) -> Preparation | None:
    """The transformer that the blamed statement fitted on scored rows, if there is one."""
    for step in reversed(preparations):
        here = step.site[:1] == (place,)
        if here and step.rows and np.isin(prediction.known, step.rows.known).any():
            return step
    return None

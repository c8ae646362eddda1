"""What the test cells of an assignment call.

These checks know what a fold, a table or a leak is, and nothing about any one question: the
data and the expected values come from the test cell. A check that fails raises `CheckFailed`
with a message for the student.
"""

from helpers.checks.audits import sound
from helpers.checks.outcomes import CheckFailed, NeedsMarking
from helpers.checks.running import refuses, require, test
from helpers.checks.samples import sample_classes, sample_numbers
from helpers.checks.splits import numbered, partition, same_splits, splits, stratified, whole_groups
from helpers.checks.values import close, entries, equal, labels, number, numbers, table
from helpers.checks.watching import Watch

__all__ = [
    "CheckFailed",
    "NeedsMarking",
    "Watch",
    "close",
    "entries",
    "equal",
    "labels",
    "number",
    "numbered",
    "numbers",
    "partition",
    "refuses",
    "require",
    "same_splits",
    "sample_classes",
    "sample_numbers",
    "sound",
    "splits",
    "stratified",
    "table",
    "test",
    "whole_groups",
]

"""The libraries that heldout is installed with."""

from importlib.metadata import requires

lazy from packaging.requirements import Requirement

GRADING_LIBRARIES = ("scikit-learn", "numpy", "pandas", "scipy")
"""Another version of one of these may give another grade."""


def requirements() -> dict[str, str]:
    """As pyproject.toml gives them, by name, without those of the extras."""
    lines = [line for line in requires("heldout") or [] if "extra ==" not in line]
    return {Requirement(line).name: line for line in lines}

"""Whether this Python can run the course, and will print the numbers that the chapters quote."""

from importlib.metadata import PackageNotFoundError, version

# Another minor version of these may deal other folds or grow other trees.
PINNED = {"scikit-learn": "1.10", "numpy": "2.6", "pandas": "3.1"}
ANY_VERSION = ("scipy", "matplotlib", "anywidget")


def _problem(package: str) -> str | None:
    try:
        installed = version(package)
    except PackageNotFoundError:
        return "is missing"
    if package in PINNED and not installed.startswith(f"{PINNED[package]}."):
        return f"is version {installed}, so some numbers may differ from the text"
    return None


def check_installation() -> None:
    """Print a line for each library that the course needs, and how to mend what is wrong.

    Examples
    --------
    >>> check_installation()  # doctest: +ELLIPSIS
    scikit-learn  ok
    ...
    Ready.
    """
    problems = {package: _problem(package) for package in [*PINNED, *ANY_VERSION]}
    for package, problem in problems.items():
        print(f"{package:13} {problem or 'ok'}")
    wanted = [
        f'"{package}=={PINNED[package]}.*"' if package in PINNED else package
        for package, problem in problems.items()
        if problem
    ]
    if wanted:
        print(f"Run this in a new cell, then restart Jupyter:\n%pip install {' '.join(wanted)}")
    else:
        print("Ready.")

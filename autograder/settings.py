"""A course's configuration. Nothing here imports nbgrader, so kernels can warm up meanwhile."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from jupyter_core.paths import jupyter_config_path
from traitlets import Bool, CUnicode, List, TraitError, Unicode
from traitlets.config import Config, Configurable, PyFileConfigLoader

from autograder.errors import UserError
from autograder.files import MB
from autograder.run.job import Confinement, Limits

CONFIG_FILE = "nbgrader_config.py"
DEFAULT_EXCHANGE = "/usr/local/share/nbgrader/exchange"
LONGEST_CELL = 3600  # Stands in for nbgrader's "no timeout".
LEAST_MEMORY = 64 * MB
DOORS = {
    "Autograde.sanitize_preprocessors": ["autograder.doors.Grade"],
    "Autograde.autograde_preprocessors": [],
    "GenerateFeedback.preprocessors": [],
    "GenerateFeedback.exporter_class": "autograder.doors.Feedback",
    "ExchangeFactory.collect": "autograder.exchange.doors.Collect",
    "ExchangeFactory.release_feedback": "autograder.exchange.doors.ReleaseFeedback",
}
"""The settings that send Formgrader's buttons through heldout."""


class Heldout(Configurable):
    """The `c.Heldout` settings of nbgrader_config.py."""

    sandbox = Bool(True, help="Confine student code.").tag(config=True)
    memory = CUnicode("2G", help="Memory for one submission.").tag(config=True)
    readable = List(Unicode(), help="More paths that student code may read.").tag(config=True)
    timezone = Unicode("UTC", help="The zone of due dates, as in Europe/Oslo.").tag(config=True)


@dataclass(frozen=True)
class RunSettings:
    limits: Limits
    confinement: Confinement | None


def load_config(folder: Path) -> Config:
    """Read the files that nbgrader reads. An error in one stops us, where nbgrader goes on."""
    config = Config()
    for place in [*map(Path, reversed(jupyter_config_path())), folder]:
        if (place / CONFIG_FILE).is_file():
            try:
                config.merge(PyFileConfigLoader(CONFIG_FILE, str(place)).load_config())
            except Exception as error:
                cause = f"{type(error).__name__}: {error}"
                raise UserError(f"{place / CONFIG_FILE} failed ({cause}). Correct it.") from error
    config.CourseDirectory.root = str((folder / config.CourseDirectory.get("root", "")).resolve())
    return config


def own_settings(config: Config) -> Heldout:
    known = Heldout.class_trait_names(config=True)
    if unknown := sorted(set(config.Heldout) - set(known)):
        raise UserError(f"c.Heldout.{unknown[0]} is not a setting. Use one of: {', '.join(known)}.")
    try:
        return Heldout(config=config)
    except TraitError as error:
        raise UserError(f"{error} Correct {CONFIG_FILE}.") from error


def run_settings(
    config: Config,
    cell_timeout: float | None = None,
    memory: str | None = None,
    no_sandbox: bool = False,
) -> RunSettings:
    """The course's limits and confinement, with the command line's options on top."""
    own = own_settings(config)
    stock = config.Execute.get("timeout", config.ExecutePreprocessor.get("timeout", 30))
    seconds = cell_timeout or (stock if stock and stock > 0 else LONGEST_CELL)
    limits = Limits(cell_seconds=float(seconds), memory=parse_memory(memory or own.memory))
    if no_sandbox or not own.sandbox:
        return RunSettings(limits, None)
    root = Path(config.CourseDirectory.get("root", Path.cwd()))
    # Any of these may lie inside the Python environment, which is otherwise readable.
    private = [root, Path.home(), config.Exchange.get("root", DEFAULT_EXCHANGE)] + [
        root / value.removeprefix("sqlite:///")
        for name, value in config.CourseDirectory.items()
        if name == "db_url" or name.endswith("_directory")
    ]
    readable = tuple(str(root / path) for path in own.readable)
    return RunSettings(limits, Confinement(tuple(map(str, private)), readable))


def parse_memory(text: str) -> int:
    match = re.fullmatch(r"\s*(\d+\.?\d*)\s*([KMGT]?)(I?B)?\s*", text.upper())
    size = int(float(match[1]) * 1024 ** " KMGT".index(match[2] or " ")) if match else 0
    if size < LEAST_MEMORY:
        raise UserError(f"{text!r} is not a memory limit. Give 64M or more, as in 512M or 2G.")
    return size


def config_lines(settings: Mapping[str, object]) -> str:
    return "".join(f"c.{name} = {value!r}\n" for name, value in settings.items())

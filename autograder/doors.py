"""nbgrader's own commands and Formgrader's buttons, sent through the code of `heldout grade`.

A course's nbgrader_config.py names these classes. An error in one fails that submission.
"""

from functools import cached_property
from pathlib import Path
from typing import Any

import nbformat
from nbconvert.exporters import Exporter
from nbconvert.preprocessors import Preprocessor
from nbformat import NotebookNode
from traitlets import Bool, default

from autograder.assignment import Assignment
from autograder.batch import grade_class
from autograder.course import course_of
from autograder.output.feedback import feedback_page
from autograder.record.gradebook import open_gradebook
from autograder.record.standings import load_standings
from autograder.run.engine import local_engine
from autograder.settings import run_settings
from autograder.source import load_assignment


class Grade(Preprocessor):
    """Stands in for all of `nbgrader autograde`'s preprocessors."""

    enabled = Bool(True)

    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        names, converter = resources["nbgrader"], self.parent.parent  # type: ignore[union-attr]
        course = course_of(converter)
        assignment = load_assignment(course, names["assignment"])
        # nbgrader comes here once for each notebook, and the first time grades them all.
        if Path(converter.notebooks[0]).stem == names["notebook"]:
            with (
                local_engine(run_settings(course.config), jobs=1) as engine,
                course.lock(),
                open_gradebook(course) as book,
            ):
                grade_class(course, book, assignment, engine, [names["student"]], force=True)
                (standing,) = load_standings(course, book, assignment, names["student"])
            for cause in standing.causes:
                self.log.warning("%s needs attention: %s", standing.student, cause)
        folder = course.autograded(assignment.name, names["student"])
        return nbformat.read(folder / f"{names['notebook']}.ipynb", as_version=4), resources


class Feedback(Exporter):
    """Stands in for the exporter of `nbgrader generate_feedback`, which prints hidden tests."""

    @default("file_extension")
    def _html(self) -> str:
        return ".html"

    @cached_property
    def _assignments(self) -> dict[str, Assignment]:
        return {}

    def from_notebook_node(self, nb: NotebookNode, resources: Any = None, **_: Any) -> Any:
        names, course = resources["nbgrader"], course_of(self.parent)
        if names["assignment"] not in self._assignments:
            self._assignments[names["assignment"]] = load_assignment(course, names["assignment"])
        assignment = self._assignments[names["assignment"]]
        with open_gradebook(course) as book:
            (standing,) = load_standings(course, book, assignment, names["student"])
        (master,) = (m for m in assignment.notebooks if m.name == names["notebook"])
        page = feedback_page(assignment, master, standing, course.zone)
        return page.decode(), resources | {"output_extension": self.file_extension}

"""A course with a real exchange, and nbgrader's own student side of it."""

import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
from nbgrader.auth import Authenticator
from nbgrader.coursedir import CourseDirectory
from nbgrader.exchange import default
from term import make_course, run, work
from traitlets.config import Config


@dataclass
class Term:
    root: Path
    student: str
    """The exchange takes identity from the account, so this is whoever runs the tests."""

    @property
    def inbound(self):
        return self.root.parent / "exchange/heldout/inbound"

    @property
    def desk(self):
        return self.root.parent / "home/ps1"

    @property
    def submitted(self):
        return self.root / "submitted" / self.student / "ps1"

    def heldout(self, *arguments):
        return run(self.root, *arguments).output

    def as_student(self, action):
        base = self.root.parent
        places = {"root": "exchange", "cache": "cache", "assignment_dir": "home"}
        config = Config({"Exchange": {key: str(base / name) for key, name in places.items()}})
        layout = CourseDirectory(course_id="heldout", assignment_id="ps1")
        getattr(default, action)(layout, Authenticator(), config=config).start()

    def submit(self, content=7):
        """Hand in a notebook that earns these points, or these bytes. Return its folder."""
        before = set(self.inbound.iterdir())
        content = content if isinstance(content, bytes) else work(self.root, content)
        (self.desk / "lab.ipynb").write_bytes(content)
        self.as_student("ExchangeSubmit")
        (folder,) = set(self.inbound.iterdir()) - before
        return folder


@pytest.fixture
def term(tmp_path):
    if sys.platform == "win32":
        pytest.skip("nbgrader has no exchange on Windows")
    (tmp_path / "exchange").mkdir()
    settings = f"""
c.Exchange.root = "{tmp_path}/exchange"
c.Heldout.timezone = "America/Chicago"
c.LateSubmissionPlugin.penalty_method = "zero"
"""
    term = Term(make_course(tmp_path / "course", settings), tmp_path.owner())
    term.heldout("release", "ps1")
    term.as_student("ExchangeFetchAssignment")
    return term

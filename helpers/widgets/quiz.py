"""Multiple-choice questions with feedback on every option."""

import html
import re
import tomllib
from pathlib import Path
from typing import Any
from zlib import crc32

import traitlets

from helpers.widgets._base import CourseWidget, script, style

QUESTIONS = Path(__file__).with_name("questions")


def _markup(text: str) -> str:
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", html.escape(text, quote=False))


def _question(entry: dict[str, Any]) -> dict[str, Any]:
    options = [
        {"text": _markup(text), "feedback": _markup(feedback), "right": position == 0}
        for position, (text, feedback) in enumerate([entry["right"], *entry["wrong"]])
    ]
    # The files give the right option first. A checksum mixes them, the same way on every run.
    options.sort(key=lambda option: crc32(str(option["text"]).encode()))
    return {"text": _markup(entry["ask"]), "options": options}


class Quiz(CourseWidget):
    """Ask the questions of one chapter. Nothing is recorded or graded.

    Parameters
    ----------
    chapter : int

    Examples
    --------
    >>> len(Quiz(chapter=8).questions) >= 4
    True
    """

    _esm = script("quiz")
    _css = style("quiz")
    questions: traitlets.List = traitlets.List().tag(sync=True)

    def __init__(self, chapter: int) -> None:
        files = {int(path.stem): path for path in QUESTIONS.glob("*.toml")}
        if chapter not in files:
            raise ValueError(f"Got chapter={chapter!r}. Pass a number from 0 to {max(files)}.")
        entries = tomllib.loads(files[chapter].read_text("utf-8"))["question"]
        super().__init__(questions=[_question(entry) for entry in entries])

    def _still(self) -> dict[str, str]:
        parts = ["<p><em>Run this cell to take the quiz, or unfold the option you choose.</em></p>"]
        for number, question in enumerate(self.questions, start=1):
            parts.append(f"<p><strong>{number}. {question['text']}</strong></p>")
            for option in question["options"]:
                verdict = "Right." if option["right"] else "Not quite."
                parts.append(
                    f"<details><summary>{option['text']}</summary>"
                    f"<blockquote><b>{verdict}</b> {option['feedback']}</blockquote></details>"
                )
        return {"text/html": "\n".join(parts)}

"""Feedback files, named as each LMS wants them back."""

import re

import nbformat
from nbformat.v4 import new_markdown_cell, new_notebook

from autograder.assignment import Assignment
from autograder.files import Files, zipped
from autograder.output.feedback import Section, sections
from autograder.record.standings import Standing
from autograder.term.ledger import History
from autograder.wording import number

SIGNS = {"full": "✓", "part": "◐", "none": "✗"}


def feedback_files(
    assignment: Assignment, standing: Standing, history: History, pages: dict[str, bytes]
) -> Files:
    """`pages` is the student's HTML feedback, by notebook."""
    if history.source == "moodle":
        return {f"{history.reply_to[0]}{name}-feedback.html": page for name, page in pages.items()}
    html = {f"{name}.html": page for name, page in pages.items()}
    if history.source != "canvas":
        return {f"{standing.student}/{name}": page for name, page in html.items()}
    # Canvas gives the attachment the name of the student's upload, so it must be of that kind.
    name = max(history.reply_to, key=lambda name: name.casefold().endswith(".ipynb"))
    is_zip = name.casefold().endswith(".zip")
    return {name: zipped(html) if is_zip else _notebook(assignment, standing)}


def _notebook(assignment: Assignment, standing: Standing) -> bytes:
    score = f"{number(standing.score)} / {number(assignment.points)}"
    texts = [f"# Feedback on {_literal(assignment.name)}\n\n**{score}**"]
    for master in assignment.notebooks:
        texts += [_markdown(s) for s in sections(master, standing) if s.rows or s.comments]
    cells = [new_markdown_cell(text, id=f"part-{index}") for index, text in enumerate(texts)]
    return nbformat.v4.writes(new_notebook(cells=cells)).encode(errors="replace")


def _markdown(section: Section) -> str:
    points = f"{number(section.points)} / {number(section.question.points)}"
    parts = [f"## {section.title}: {points}"]
    for row in section.rows:
        earned = f"{number(row.points)} / {number(row.maximum)}"
        parts.append(f"{SIGNS.get(row.state, '')} {row.label} ({earned})")
        parts += [f"> {_literal(row.message)}"] if row.message else []
    parts += [f"**From your marker:** {_literal(comment)}" for comment in section.comments]
    if section.state != "full" and section.work:
        # Indented code cannot be closed by anything in it, as a fence can.
        written = "\n\n".join(work.source for work in section.work)
        parts += ["What you wrote:", "\n".join(f"    {line}" for line in written.splitlines())]
    return "\n\n".join(parts)


def _literal(text: str) -> str:
    """Text that Markdown shows as it is, apart from `code`."""
    pieces = re.split(r"(`[^`\r\n]+`)", text)
    pieces[::2] = [re.sub(r"[\\`*_\[\]<>&#$~|]", r"\\\g<0>", piece) for piece in pieces[::2]]
    return "  \n".join(line.strip() for line in "".join(pieces).splitlines() if line.strip())

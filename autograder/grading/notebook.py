"""The graded notebook, for Formgrader. That shows Markdown and outputs as they come, inside the
instructor's session, so whatever a student wrote or printed is made inert here.
"""

import json
import re
from typing import Any

import nh3

from autograder.assignment import Master
from autograder.grading.assemble import Piece
from autograder.grading.result import Mark
from autograder.run.job import Ending
from autograder.run.outputs import notice

PICTURES = ("image/png", "image/jpeg", "image/gif")
BASE64 = re.compile(r"[A-Za-z0-9+/=\s]*")
INVISIBLE = "\u200b"


def graded_notebook(
    master: Master, pieces: list[Piece], endings: dict[str, Ending], marks: list[Mark]
) -> bytes:
    notes = {mark.grade_id: mark.message for mark in marks if mark.notebook == master.name}
    cells = [_cell(piece, endings.get(piece.key), notes) for piece in pieces]
    for number, cell in enumerate(cells, start=1):
        cell["id"] = f"cell-{number}"
    notebook = {"cells": cells, "metadata": master.release["metadata"]}
    versions = {"nbformat": 4, "nbformat_minor": 5}
    return json.dumps(notebook | versions, ensure_ascii=False).encode(errors="replace")


def _cell(piece: Piece, ending: Ending | None, notes: dict[str, str]) -> dict[str, Any]:
    cell: dict[str, Any]
    cell = dict(piece.slot.node) if piece.slot else {"cell_type": piece.kind, "metadata": {}}
    cell["source"] = piece.source
    if piece.kind == "code":
        outputs = list(ending.outputs) if ending else []
        if piece.slot and (note := notes.get(piece.slot.grade_id)):
            outputs.append(notice(note))
        return cell | {"execution_count": None, "outputs": [_inert_output(o) for o in outputs]}
    if piece.by_student:
        bundles = {name: _pictures(bundle) for name, bundle in piece.attachments.items()}
        cell["cell_type"] = "markdown"  # A raw cell would go into the page as it is.
        cell["attachments"] = {name: bundle for name, bundle in bundles.items() if bundle}
        cell["source"] = _inert_markdown(piece.source, cell["attachments"])
    return cell


def _inert_markdown(source: str, attachments: dict[str, Any]) -> str:
    """Break up tags and script links with a character that does not show."""
    source = re.sub(r"<(?=[A-Za-z/!?])", f"<{INVISIBLE}", source)
    source = re.sub(r"\\(?=href|style|cssId|class|require|csname)", f"\\\\ {INVISIBLE}", source)
    source = re.sub(r"(?i)(script|&#\w+;?|&colon;)(?=\s*:|\S*\))", rf"\1{INVISIBLE}", source)
    # The page fails to render if a picture is missing.
    return re.sub(
        r"attachment:([^)\s]*)",
        lambda link: link[0] if link[1] in attachments else f"missing-{link[1]}",
        source,
    )


def _inert_output(output: dict[str, Any]) -> dict[str, Any]:
    kind = output["output_type"]
    if kind == "stream":
        return output | {"name": "stdout" if output["name"] == "stdout" else "stderr"}
    if kind == "error":
        lines = output["traceback"] if isinstance(output["traceback"], list) else []
        texts = {name: str(output[name]) for name in ("ename", "evalue")}
        return output | texts | {"traceback": [str(line) for line in lines]}
    offered = output["data"] if isinstance(output["data"], dict) else {}
    data = _pictures(offered) | {"text/plain": str(offered.get("text/plain", ""))}
    if isinstance(html := offered.get("text/html"), str):
        data["text/html"] = nh3.clean(html.encode(errors="replace").decode())
    count = {"execution_count": None} if kind == "execute_result" else {}
    return {"output_type": kind, "data": data, "metadata": {}} | count


def _pictures(bundle: object) -> dict[str, str]:
    if not isinstance(bundle, dict):
        return {}
    found = {kind: bundle.get(kind) for kind in PICTURES}
    texts = {k: "".join(map(str, v)) if isinstance(v, list) else v for k, v in found.items()}
    return {k: v for k, v in texts.items() if isinstance(v, str) and BASE64.fullmatch(v)}

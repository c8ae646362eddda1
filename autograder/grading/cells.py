"""Read the cells of a notebook, however it was saved."""

import json
import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from autograder.errors import Unusable

MAX_CELLS = 2000
MAX_SOURCE = 10_000_000


@dataclass(frozen=True, eq=False)
class Cell:
    kind: str
    source: str
    id: str = ""
    tags: dict[str, Any] = field(default_factory=dict)
    """nbgrader's metadata, which anyone can have edited."""
    attachments: dict[str, Any] = field(default_factory=dict)

    @cached_property
    def text(self) -> str:
        return plain_text(self.source)


def plain_text(source: str) -> str:
    """A cell's text for comparison, without the spacing that editors change."""
    return "\n".join(line.rstrip() for line in source.splitlines() if line.strip())


def without_leading_blanks(source: str) -> str:
    """IPython drops these before it counts lines, so the feedback has to as well."""
    return re.sub(r"\A\s*\n", "", source)


def read_cells(content: bytes) -> list[Cell]:
    try:
        notebook = json.loads(content)
        sheets = notebook.get("worksheets") or [notebook]  # Before nbformat 4, cells were in these.
        nodes = [node for sheet in sheets for node in sheet["cells"]]
        if len(nodes) > MAX_CELLS:
            raise Unusable(f"has {len(nodes):,} cells, over the limit of {MAX_CELLS:,}")
        cells = [_read_cell(node) for node in nodes]
    except (ValueError, RecursionError) as error:
        raise Unusable(_why_not_json(content)) from error
    except (AttributeError, KeyError, TypeError) as error:
        raise Unusable("is JSON, but not a notebook") from error
    if sum(len(cell.source) for cell in cells) > MAX_SOURCE:
        raise Unusable(f"has over the limit of {MAX_SOURCE:,} characters in its cells")
    return cells


def _why_not_json(content: bytes) -> str:
    start = content[:1000].removeprefix(b"\xef\xbb\xbf").lstrip()
    if not start:
        return "is empty"
    if start.startswith(b"<"):
        return "is an HTML page, not a notebook"
    return "is truncated or damaged" if start.startswith(b"{") else "is not a notebook"


def _read_cell(node: dict[str, Any]) -> Cell:
    source = "".join(node.get("source") or node.get("input") or "")
    source = re.sub(r"\r\n?", "\n", source).encode(errors="replace").decode()
    metadata = _as_dict(node.get("metadata"))
    return Cell(
        kind="code" if node.get("cell_type") == "code" else "markdown",
        source=without_leading_blanks(source),
        id=str(node.get("id") or metadata.get("id") or ""),  # Colab keeps it in the metadata.
        tags=_as_dict(metadata.get("nbgrader")),
        attachments=_as_dict(node.get("attachments")),
    )


def _as_dict(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}

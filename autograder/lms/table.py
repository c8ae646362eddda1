"""A CSV file as a spreadsheet may have saved it, and the same file written back."""

import codecs
import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from autograder.errors import UserError
from autograder.files import MB

MAX_BYTES = 50 * MB
SEPARATORS = ",;\t|"


@dataclass(frozen=True)
class Table:
    rows: list[list[str]]
    separator: str
    line_end: str
    encoding: str

    def to_bytes(self) -> bytes:
        text = io.StringIO()
        writer = csv.writer(text, delimiter=self.separator, lineterminator=self.line_end)
        writer.writerows(self.rows)
        return text.getvalue().encode(self.encoding, "surrogateescape")


def readings(path: Path) -> Iterator[Table]:
    """The file under each separator. The caller knows the right one by its header."""
    with path.open("rb") as file:
        content = file.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise UserError(f"{path} is over the limit of {MAX_BYTES // MB} MB for a table.")
    if not content.strip():
        raise UserError(f"{path} is empty. Download it again.")
    if b"\0" in content:
        raise UserError(f'{path} is a workbook or UTF-16 text. Save it as "CSV UTF-8".')
    # Ids are ASCII, and bytes in another encoding go back out as they came.
    text = content.decode("utf-8-sig", "surrogateescape")
    encoding = "utf-8-sig" if content.startswith(codecs.BOM_UTF8) else "utf-8"
    line_end = "\r\n" if "\r" in text else "\n"
    csv.field_size_limit(MAX_BYTES)
    for separator in SEPARATORS:
        lines = io.StringIO(text, newline="")
        yield Table(list(csv.reader(lines, delimiter=separator)), separator, line_end, encoding)


def plain(text: str) -> str:
    """Letters and digits alone, to compare headings and names however they were typed."""
    return re.sub(r"[\W_]", "", text.casefold())


def column(header: list[str], *names: str) -> int | None:
    """The place of the first of `names` that the header has."""
    headings = [plain(heading) for heading in header]
    return next((headings.index(plain(name)) for name in names if plain(name) in headings), None)


def cell(row: list[str], place: int | None) -> str:
    """A cell as text that can be stored. Spreadsheets leave out a row's last empty cells."""
    text = row[place].strip() if place is not None and place < len(row) else ""
    return text.encode(errors="surrogateescape").decode(errors="replace")


def as_number(text: str) -> float | None:
    """With either decimal mark."""
    return float(text.replace(",", ".")) if re.fullmatch(r"[+-]?\d+([.,]\d+)?", text) else None

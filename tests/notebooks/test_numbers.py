"""The prose quotes what the cells print. nbval, in turn, holds the cells to those outputs."""

import re

from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

NUMBER = re.compile(r"(?<![\w.])\d+(?:,\d{3})*(?:\.\d+)?(?:%|(?!\w))")
NOT_A_CLAIM = re.compile(
    r"""
      ```.*?```  |  `[^`\n]*`  |  \$\$.*?\$\$  |  \$[^$\n]*\$    # code and formulas
    | \[[^\]]*\]\([^)]*\)                                       # links
    | ^\#+\ [\d.]+  |  ^(?:<summary>|\*\*)?\d+\.\               # numbers of headings and items
    | \b(?:section|chapter)s?\s[\d.]+(?:(?:,|\sand|\sto)\s[\d.]+)*
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE | re.IGNORECASE,
)


def numbers(text):
    """Map each number's value to its spelling, so that 0.50 in prose matches a printed 0.5."""
    return {
        (float(word.replace(",", "").rstrip("%")), word.endswith("%")): word
        for word in NUMBER.findall(text)
    }


def evidence(cell):
    if cell.cell_type == "markdown":  # Folded answers, which test_answers.py runs.
        return "\n".join(re.findall(r"```.*?```", cell.source, re.DOTALL))
    shown = [output.get("text") or output.data["text/plain"] for output in cell.outputs]
    code = cell.source.replace("_000", "000")
    return "\n".join([code, *(text for text in shown if not text.startswith("<Figure"))])


def unsupported_numbers(cells):
    """Find numbers that their own section does not show and that no earlier prose established."""
    sections = [[]]
    for cell in cells:
        if cell.source.startswith("## "):
            sections.append([])
        sections[-1].append(cell)
    established, unsupported = set(), []
    for section in sections:
        # The opening may announce a figure from anywhere in the chapter.
        sources = cells if section is sections[0] else section
        shown = set(numbers("\n".join(map(evidence, sources))))
        for cell in section:
            if cell.cell_type != "markdown":
                continue
            given = set(numbers(" ".join(cell.metadata.get("given", []))))
            for value, word in numbers(NOT_A_CLAIM.sub(" ", cell.source)).items():
                if value in shown or value in established:
                    established.add(value)
                elif value not in given:
                    unsupported.append(f"{word} in {cell.source[:40]!r}")
    return unsupported


def test_every_number_in_the_prose_is_shown_by_a_cell(cells):
    assert unsupported_numbers(cells) == []


def test_a_number_that_drifts_from_its_output_is_noticed():
    def chapter(prose, printed):
        output = new_output("stream", text=printed)
        return [
            new_markdown_cell("## 1.1 Elsewhere"),
            new_code_cell("", outputs=[new_output("stream", text="0.92")]),
            new_markdown_cell(f"## 1.2 Here\n\n{prose}"),
            new_code_cell("", outputs=[output]),
        ]

    assert not unsupported_numbers(chapter("It scores 0.92, as in section 4.2.", "0.920"))
    assert unsupported_numbers(chapter("It scores 0.92.", "0.93"))
    assert unsupported_numbers(chapter("It fails 57% of the time.", "57 rows"))
    assert unsupported_numbers(chapter("There are 1,177 copies.", "1178"))

"""Every chapter has the parts that the course promises, and every pointer leads somewhere."""

import re
from pathlib import Path

import nbformat
import pytest

ROOT = Path(__file__).parents[2]
HEADING = re.compile(r"^## (\d+\.\d+) ", re.MULTILINE)
CITATION = re.compile(r"""(?:[Ss]ections?\s|checks\.test\(\s*")(\d+\.\d+)""")


def text(cells, kind="markdown"):
    return "\n".join(cell.source for cell in cells if cell.cell_type == kind)


def outputs(cells):
    return [output for cell in cells for output in cell.get("outputs", [])]


def read(path):
    if path.suffix != ".ipynb":
        return path.read_text("utf-8")
    return "\n".join(cell.source for cell in nbformat.read(path, as_version=4).cells)


@pytest.mark.parametrize("part", ["**Objectives", "**Predict", "# Try it", "## Summary"])
def test_it_has_each_part(cells, part):
    assert part in text(cells)


def test_it_has_a_figure_and_its_own_quiz(path, cells):
    assert any("image/png" in output.get("data", {}) for output in outputs(cells))
    assert f"Quiz(chapter={int(path.name[:2])})" in text(cells, "code")


def test_its_sections_are_numbered_in_order(path, cells):
    found = HEADING.findall(text(cells))
    assert found
    assert found == [f"{int(path.name[:2])}.{n}" for n in range(1, len(found) + 1)]


def test_it_links_to_an_assignment_and_the_next_chapter(path, cells):
    links = re.findall(r"\]\(([^):#]+\.ipynb)[^)]*\)", text(cells))
    assert [link for link in links if not (path.parent / link).exists()] == []
    assert any(link.startswith("../release/") for link in links)
    for following in path.parent.glob(f"{int(path.name[:2]) + 1:02}_*.ipynb"):
        assert following.name in links


def test_it_was_saved_after_one_clean_run(path, cells):
    counts = [cell.execution_count for cell in cells if cell.cell_type == "code"]
    assert counts == list(range(1, len(counts) + 1))
    for output in outputs(cells):
        assert output.output_type != "error" and output.get("name") != "stderr", output
        assert not any("widget" in kind for kind in output.get("data", {})), "use refresh.py"
    assert path.stat().st_size < 1_000_000


def test_every_section_that_is_cited_exists():
    chapters = list(ROOT.glob("notebooks/*.ipynb"))
    sections = {number for path in chapters for number in HEADING.findall(read(path))}
    others = ["source/*/*.ipynb", "helpers/strategy.py", "helpers/widgets/questions/*.toml"]
    cited = {
        (path.name, number)
        for path in chapters + [path for pattern in others for path in ROOT.glob(pattern)]
        for number in CITATION.findall(read(path))
    }
    assert cited
    assert sorted(pair for pair in cited if pair[1] not in sections) == []

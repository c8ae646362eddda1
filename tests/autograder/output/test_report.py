import re
from urllib.parse import unquote

from courses import (
    answer,
    answered,
    check,
    grade_in_process,
    hand_in,
    load,
    solved,
    write_source,
)

from autograder.output.report import histogram, misconceptions
from autograder.workflow import current_standings, write_class_report

TOLD = """
from helpers.checks import CheckFailed
if half(9) != 4.5:
    raise CheckFailed(f"You got {half(9)}, so you rounded. Reread section 1.2.")
"""


def test_the_report_groups_misconceptions_and_links_to_each_students_feedback(tmp_path, engine):
    write_source(
        tmp_path, [answer("q", solved("def half(x):", "return x / 2")), check("q_a", TOLD)]
    )
    course, assignment = load(tmp_path)
    bodies = {"right": "x / 2", "down": "x // 2", "up #1 <b>": "-(-x // 2)", "zero": "x / 0"}
    for student, body in bodies.items():
        hand_in(tmp_path, student, answered(assignment, q=f"def half(x):\n    return {body}"))
    hand_in(tmp_path, "broken", b"")
    grade_in_process(tmp_path, engine)
    standings = current_standings(course, assignment)

    commonest, other = misconceptions({assignment.questions[0]: "Half"}, standings)
    assert (commonest.students, commonest.section) == (["down", "up #1 <b>"], "section 1.2")
    assert other.students == ["zero"]

    path = write_class_report(course, assignment)
    page = path.read_text()
    assert "lab.ipynb is empty" in page
    assert "#1 <b>" not in page
    linked = {
        (path.parent / unquote(link)).resolve() for link in re.findall(r'href="([^#].*?)"', page)
    }
    assert linked == set(tmp_path.glob("feedback/*/ps1/lab.html"))


def test_the_histogram_counts_every_score_once():
    assert histogram([0, 0.9, 1, 7, 10, 12], 10) == [2, 1, 0, 0, 0, 0, 0, 1, 0, 2]

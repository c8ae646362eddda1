"""An instructor uses Formgrader's buttons and marks an essay, in a course with hostile work."""

import pytest
from courses import (
    DOUBLE,
    SECRET,
    answered,
    configure,
    exercise,
    exported,
    gradebook,
    hand_in,
    load,
    write_source,
)
from nbformat.v4 import new_markdown_cell
from servers import jupyter_lab

from autograder.authoring.release import write_release
from autograder.run.launch import why_no_sandbox

STUDENT = "<img src=x onerror=window.ran=1>"
MARKUP = f"{STUDENT} <script>window.ran=1</script> <svg onload=window.ran=1></svg>"
DISPLAYS = f"""
from IPython.display import HTML, SVG, Javascript, Latex, Markdown, display
print({MARKUP!r})
display(HTML({MARKUP!r}), Markdown({MARKUP!r}), Latex({MARKUP!r}), Javascript('window.ran=1'))
display(SVG('<svg xmlns="http://www.w3.org/2000/svg" onload="window.ran=1"></svg>'))
{DOUBLE}
raise ValueError({MARKUP!r})
"""


@pytest.fixture
def root(tmp_path):
    if reason := why_no_sandbox():
        pytest.skip(f"student code cannot be confined here: {reason}")
    root = tmp_path / "course"
    write_source(root, exercise(essay=True))
    configure(root)
    course, assignment = load(root)
    write_release(course, assignment)
    essay = f"It is one addition. {MARKUP} [link](javascript:window.ran=1)"
    notebook = answered(assignment, double=DISPLAYS, why=essay)
    notebook.cells.append(new_markdown_cell(f"![x](attachment:gone.png) ${MARKUP}$"))
    hand_in(root, STUDENT, notebook)
    with gradebook(root) as book:
        book.add_student(STUDENT, first_name=MARKUP, last_name=f'"+(window.ran=1)+"{MARKUP}')
    return root


def assert_inert(page):
    page.wait_for_load_state("networkidle")
    assert page.evaluate("window.ran") is None
    assert page.locator("[onerror], svg[onload], a[href^='javascript:window']").count() == 0


def press(page, column):
    page.locator(f"tbody td.{column} a").click()
    page.locator(".modal-title", has_text="Success").wait_for()
    assert_inert(page)
    page.reload()


def test_grading_marking_and_feedback_work_and_run_nothing_of_the_students(page, root, tmp_path):
    page.set_default_timeout(60_000)
    with jupyter_lab(root, tmp_path) as (url, token):
        page.route(lambda address: not address.startswith(url), lambda route: route.abort())
        page.request.get(f"{url}lab?token={token}")  # Logs in.
        page.goto(f"{url}formgrader/manage_submissions/ps1")
        press(page, "autograde")
        assert exported(root)[STUDENT]["status"] == "needs_marking"

        with gradebook(root) as book:
            notebook = book.find_submission_notebook("lab", "ps1", STUDENT).id
        for path in ("manage_students", f"manage_students/{STUDENT}", "gradebook/ps1/lab"):
            page.goto(f"{url}formgrader/{path}")
            assert_inert(page)
        page.goto(f"{url}formgrader/submissions/{notebook}/")
        assert_inert(page)
        assert page.get_by_text("It is one addition. <").count() == 1
        for field, text, saved in (("#why", "2.5", "grade"), ("#why-comment", "Good.", "comment")):
            with page.expect_response(f"**/api/{saved}/*"):
                page.locator(field).fill(text)
                page.locator(field).blur()

        page.goto(f"{url}formgrader/manage_submissions/ps1")
        press(page, "generate-feedback")

    row = exported(root)[STUDENT]
    assert (row["score"], row["status"]) == ("9.5", "graded")
    page.unroute_all()
    page.goto((root / "feedback" / STUDENT / "ps1/lab.html").as_uri())
    assert_inert(page)
    assert "From your marker: Good." in page.inner_text("main")
    assert SECRET not in page.content()

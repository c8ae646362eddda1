"""The steps of docs/lms.md: collect, grade, fill in the grade file, and return feedback."""

import csv
import io

import nbformat
import pytest
from courses import SECRET, grade_in_process, mark_by_hand
from term import CANVAS, MOODLE, make_course, read_zip, rows_of, run, work, write_zip

from autograder.errors import UserError

UPLOADS = {
    "canvas": ["lundåse_11_901_lab.ipynb", "parksam_12_902_lab.ipynb", "parksam_13_903_lab.ipynb"],
    "moodle": [
        f"{who}_assignsubmission_file/lab.ipynb"
        for who in ("Åse Lund_21", "Sam Park_22", "Sam Park_23")
    ],
}
SHEETS = {"canvas": CANVAS, "moodle": MOODLE}


def collected(root, lms, notebooks, engine):
    (root / "grades.csv").write_text(SHEETS[lms])
    write_zip(root / "submissions.zip", dict(zip(UPLOADS[lms], notebooks, strict=True)))
    run(root, "collect", "ps1", "submissions.zip", "--roster", "grades.csv")
    grade_in_process(root, engine)


@pytest.fixture(scope="module")
def courses(tmp_path_factory, engine):
    """For each LMS, a class that scored 7, 3 and 4, and one student who handed in nothing."""
    roots = {lms: make_course(tmp_path_factory.mktemp(lms)) for lms in SHEETS}
    for lms, root in roots.items():
        collected(root, lms, [work(root, points) for points in (7, 3, 4)], engine)
    return roots


def filled(root, content, *options):
    (root / "saved.csv").write_bytes(content.encode() if isinstance(content, str) else content)
    return run(root, "export", "ps1", "--into", "saved.csv", *options).stdout_bytes


def with_grades(lms, grades=("7", "3", "4")):
    rows = rows_of(SHEETS[lms].removeprefix("\ufeff"))
    top, place = (3, 6) if lms == "canvas" else (1, 4)
    for row, grade in zip(rows[top:], grades, strict=False):
        row[place] = grade
    return rows


def saved(rows, separator=",", line_end="\n", encoding="utf-8"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=line_end).writerows(rows)
    return text.getvalue().encode(encoding)


def decimal_commas(rows):
    return [[text.replace(".00", ",00").replace(".50", ",50") for text in row] for row in rows]


@pytest.mark.parametrize("lms", SHEETS)
@pytest.mark.parametrize(
    "resave",
    [
        saved,
        lambda rows: saved(rows, encoding="utf-8-sig", line_end="\r\n"),
        lambda rows: saved(decimal_commas(rows), ";", "\r\n", "cp1252"),
        lambda rows: saved(decimal_commas(rows), "\t"),
        lambda rows: saved([["Autumn term"], [], *rows[:4], [], *rows[4:], [""] * 8]),
        lambda rows: saved([[f" {text.upper()} " for text in rows[0]], *rows[1:]]),
        lambda rows: saved([rows[0], *reversed(rows[1:])]),
        lambda rows: saved([[text.removesuffix(".00").strip() for text in row] for row in rows]),
    ],
)
def test_only_the_grades_change_however_the_file_was_saved(courses, lms, resave):
    assert filled(courses[lms], resave(with_grades(lms, ()))) == resave(with_grades(lms))


def test_a_translated_worksheet_is_filled_in(courses):
    def in_german(rows):
        header = "ID,Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,Änderbar,Abgabe,Zuletzt,Text"
        body = [[row[0].replace("Participant ", "Teilnehmer/in"), *row[1:]] for row in rows[1:]]
        return saved([header.split(","), *decimal_commas(body)])

    blank = in_german(with_grades("moodle", ()))
    assert filled(courses["moodle"], blank) == in_german(with_grades("moodle"))


@pytest.mark.parametrize(
    ("lms", "old", "new", "message"),
    [
        ("canvas", "5.00,7.00", "5.00,10.00", "is out of 10, but ps1 is out of 7"),
        ("moodle", "7.00", "100.00", "is out of 100, but ps1 is out of 7"),
        ("moodle", "Maximum Grade", "Scale", "grade type to Point"),
        ("moodle", "Participant 2", "Participant 8", "for another assignment"),
        ("canvas", "ps1 (52)", "Week 1 (52)", "Choose with --column"),
        ("canvas", "Quiz (51)", "PS1 (51)", "2 columns"),
        ("canvas", "Points Possible", "", "no Points Possible"),
        ("canvas", ",12,", ",1.2E+13,", "Row 5 .* '1.2E"),
        ("canvas", ",13,", ",12,", "Row 6 .* the id of row 5"),
        ("canvas", "4.50", "4,50", "Row 4 .* more cells"),
        ("canvas", "Student,ID", "Who,What", "neither the header"),
        ("canvas", "Student", "PK\0", "CSV UTF-8"),
    ],
)
def test_a_file_that_could_get_wrong_grades_is_refused(courses, lms, old, new, message):
    with pytest.raises(UserError, match=message):
        filled(courses[lms], SHEETS[lms].replace(old, new))


@pytest.mark.parametrize("title", ["week 1", "52"])
def test_a_canvas_column_can_be_named(courses, title):
    sheet = CANVAS.replace("ps1 (52)", "Week 1 (52)")
    rows = rows_of(filled(courses["canvas"], sheet, "--column", title).decode())
    assert rows[1:] == with_grades("canvas")[1:]


def test_an_excusal_stays_and_a_name_stays_text(courses):
    sheet = CANVAS.replace("Lund, Åse", "=1+1").replace("4.50,,", "4.50,EX,")
    row = rows_of(filled(courses["canvas"], sheet).decode())[3]
    assert (row[0], row[6]) == ("'=1+1", "EX")


def test_work_from_a_hub_finds_its_row_by_login(tmp_path, engine):
    root = make_course(tmp_path)
    write_zip(root / "in.zip", {f"{name}.ipynb": work(root) for name in ("spark2", "visitor")})
    run(root, "collect", "ps1", "in.zip")
    grade_in_process(root, engine)
    for lms, sheet in SHEETS.items():
        rows = rows_of(filled(root, sheet).decode("utf-8-sig"))
        assert rows == with_grades(lms, ("", "", "7"))
    assert "visitor" in run(root, "export", "ps1", "--into", "saved.csv").stderr


def test_canvas_gets_a_notebook_under_each_uploads_name(courses):
    run(courses["canvas"], "return", "ps1")
    files = read_zip(courses["canvas"] / "reports/ps1-feedback.zip")
    assert list(files) == UPLOADS["canvas"]
    for content, score in zip(files.values(), (7, 3, 4), strict=True):
        notebook = nbformat.reads(content.decode(), as_version=4)
        nbformat.validate(notebook)
        assert f"**{score} / 7**" in notebook.cells[0].source and SECRET.encode() not in content


@pytest.mark.parametrize("lms", SHEETS)
def test_unfinished_work_is_held_back_and_its_cell_left_alone(tmp_path, engine, lms):
    root = make_course(tmp_path, essay=True)
    essay = work(root).replace(b"YOUR ANSWER HERE", b"It is one sum.")
    collected(root, lms, [essay, essay, b"not a notebook"], engine)
    mark_by_hand(root, "alund" if lms == "canvas" else "alund@example.edu", "why", 2.5, "<b>Yes")
    before = with_grades(lms, ("1", "1.5", "2"))
    before = [[text.replace("7.00", "10") for text in row] for row in before]
    after = [["9.5" if text == "1" else text for text in row] for row in before]
    assert filled(root, saved(before)) == saved(after)

    said = run(root, "return", "ps1", "--output", "out.zip").output
    assert "Held back (needs_marking): spark" in said and "(needs_attention): spark2" in said
    ((name, content),) = read_zip(root / "out.zip").items()
    assert name == UPLOADS[lms][0].replace("/lab.ipynb", "/lab-feedback.html")
    assert b"9.5" in content and b"Yes" in content and b"<b>Yes" not in content

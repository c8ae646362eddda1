"""A student works each widget in a real JupyterLab that can reach nothing but its own server."""

import re
from pathlib import Path

import nbformat
import pytest

expect = pytest.importorskip("playwright.sync_api").expect

CELLS = [
    """\
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from helpers import load_200_wines
from helpers.widgets import FoldMachine, Quiz, SplitterExplorer, StrategyChooser
model = make_pipeline(StandardScaler(), LogisticRegression())
FoldMachine(model, *load_200_wines(), classes=("white", "red"))""",
    "SplitterExplorer()",
    "StrategyChooser()",
    "Quiz(chapter=2)",
]


@pytest.fixture(scope="module")
def notebook(lab, browser):
    chapter = nbformat.read(Path(__file__).parents[2] / "notebooks/02_kfold.ipynb", as_version=4)
    chapter.cells = [c for c in chapter.cells if re.search(r"(FoldMachine|Quiz)\(", c.source)]
    nbformat.write(chapter, lab.root / "saved.ipynb")
    with browser.new_context(viewport={"width": 1280, "height": 900}) as context:
        page = context.new_page()
        lab.run(page, *CELLS)
        page.get_by_role("group", name="Quiz").wait_for()
        yield page


@pytest.fixture
def machine(notebook):
    machine = notebook.get_by_role("group", name="Fold machine")
    press(machine, "k = 5")
    return machine


def press(widget, name):
    widget.get_by_role("button", name=name, exact=True).click()


def test_each_step_lifts_a_fold_and_adds_its_bar(machine):
    expect(machine.locator(".tray .card")).to_have_count(200)
    expect(machine.locator(".bar")).to_have_count(0)
    press(machine, "Step")
    press(machine, "Step")
    expect(machine.locator(".bar")).to_have_text(["0.700", "0.800"])
    expect(machine.locator('[data-part="heldout"]')).to_contain_text("fold 2")
    expect(machine.locator('[data-part="heldout"] .miss')).to_have_count(8)
    expect(machine.get_by_role("status")).to_contain_text("mean 0.750, SD 0.050")


def test_the_keyboard_works_the_machine_and_not_the_notebook(notebook, machine):
    machine.get_by_role("button", name="k = 10").focus()
    for key in ["Tab", "Enter", "Space", "ArrowRight", "ArrowRight", "ArrowLeft", "d", "d"]:
        notebook.keyboard.press(key)
    expect(machine.get_by_role("status")).to_contain_text("Round 3 of 5")
    expect(notebook.locator(".jp-CodeCell").first).to_contain_text("FoldMachine")


def test_another_k_deals_again_and_play_runs_to_the_end(machine):
    press(machine, "Step")
    press(machine, "k = 10")
    expect(machine.locator(".fold")).to_have_count(10)
    expect(machine.locator(".bar")).to_have_count(0)
    press(machine, "k = 3")
    press(machine, "Play")
    expect(machine.get_by_role("status")).to_contain_text("Final: mean 0.790", timeout=30_000)
    expect(machine.locator(".bar")).to_have_count(3)


def test_a_chosen_part_is_lit_and_explained_until_escape(notebook, machine):
    press(machine, "Held-out fold")
    expect(machine.locator(".panel")).to_contain_text("takes no part in this round's fit")
    expect(machine.locator(".fold.dim")).to_have_count(4)
    notebook.keyboard.press("Escape")
    expect(machine.locator(".dim")).to_have_count(0)


def test_the_explorer_says_what_a_splitter_guards(notebook):
    explorer = notebook.get_by_role("group", name="Splitter explorer")
    status = explorer.get_by_role("status")
    expect(status).to_contain_text("✗ Groups")
    press(explorer, "GroupKFold")
    expect(status).to_contain_text(re.compile("✓ Groups.*✗ Time"))
    explorer.get_by_role("button", name="TimeSeriesSplit, gap").press("Enter")
    press(explorer, "6")
    expect(status).to_contain_text(re.compile("gap=3.*n_splits=6.*✓ Time"))
    expect(explorer.get_by_role("rowheader", name="split")).to_have_count(6)


def test_shift_enter_in_a_widget_still_runs_its_cell(notebook):
    notebook.get_by_role("button", name="LeaveOneGroupOut").press("Shift+Enter")
    expect(notebook.locator(".jp-InputPrompt").nth(1)).to_have_text("[5]:", timeout=30_000)


def test_the_chooser_gives_code_for_the_answers(notebook):
    chooser = notebook.get_by_role("group", name="Strategy chooser")
    press(chooser.get_by_role("group", name="entity"), "Yes")
    expect(chooser.locator("pre")).to_contain_text("cv = GroupKFold", timeout=30_000)
    chooser.get_by_role("group", name="rare").get_by_role("button", name="Yes").press("Space")
    expect(chooser.locator("pre")).to_contain_text("cv = StratifiedGroupKFold", timeout=30_000)


def test_a_quiz_explains_a_wrong_option_and_a_right_one(notebook):
    quiz = notebook.get_by_role("group", name="Quiz")
    expect(quiz).not_to_contain_text("Right.")
    question = quiz.locator("fieldset").first
    question.get_by_role("button", name="It trains one model").click()
    expect(question).to_contain_text("Not quite. That is the wrong way round")
    question.get_by_role("button", name="It trains four models").press("Enter")
    expect(question).to_contain_text("Right. It belongs to one fold")
    expect(quiz).to_contain_text("1 of 5 answered, 0 right first time")


def test_the_widgets_follow_the_dark_theme(notebook, machine):
    expect(machine).to_have_css("background-color", "rgb(255, 255, 255)")
    notebook.emulate_media(color_scheme="dark")
    for widget in notebook.locator(".heldout").all():
        expect(widget).to_have_css("background-color", "rgb(33, 33, 33)", timeout=30_000)
        expect(widget).to_have_css("color", re.compile(r"255, 255, 255"))


def test_a_chapter_that_is_only_read_shows_stills_that_work(notebook):
    notebook.locator(".jp-DirListing-item", has_text="saved.ipynb").dblclick()
    page = notebook.get_by_role("tabpanel", name="saved.ipynb")
    expect(page.locator(".jp-OutputArea img")).to_be_visible(timeout=30_000)
    feedback = page.get_by_text("It belongs to one fold")
    expect(feedback).to_be_hidden()
    page.get_by_text("It trains four models").click()
    expect(feedback).to_be_visible()

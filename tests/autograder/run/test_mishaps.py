import subprocess
import sys

import pytest
from courses import DOUBLE, answer, answered, check, messages, points
from nbformat.v4 import new_code_cell

from autograder.files import MB
from autograder.run.job import CodeCell, Job

FULL = {"double": 3, "total": 4}
STRAYS = [
    "exit()",
    "quit(1)",
    "import sys; sys.exit(1)",
    "import os; os._exit(0)",
    "import ctypes; ctypes.string_at(0)",
    "import os; os.kill(os.getpid(), 9)",
    "name = input('Your name? ')",
    "age = int(input())",
    "breakpoint()",
    "import pdb; pdb.set_trace()",
    "%matplotlib inline\n%time 1 + 1",
    "!ls",
    "%pip install seaborn",
    "import a_package_that_is_not_installed",
    "import sys; sys.path.append('..'); import a_module_left_at_home",
    "lazy import a_package_that_is_not_installed",
    "import warnings; warnings.warn('careful')",
    "import os; os.chdir('/')",
    "import sys; sys.stdout.close()",
    "import matplotlib.pyplot as plt; plt.plot([1]); plt.show()",
    "import threading; threading.Thread(target=threading.Event().wait).start()",
]


@pytest.mark.parametrize("stray", STRAYS)
def test_a_stray_line_above_a_right_answer_costs_nothing(graded, arithmetic, stray):
    assert points(graded(answered(arithmetic, double=f"{stray}\n{DOUBLE}"))) == FULL


def test_a_warning_inside_an_answer_is_no_failure(graded, arithmetic):
    noisy = "import warnings\ndef double(x):\n    warnings.warn(str(x))\n    return 2 * x"
    assert points(graded(answered(arithmetic, double=noisy))) == FULL


def test_parallel_scikit_learn_works(graded, arithmetic):
    source = (
        "from sklearn.ensemble import RandomForestClassifier as Forest\n"
        "from sklearn.model_selection import cross_val_score\n"
        "scores = cross_val_score(Forest(3, n_jobs=2), [[0], [1]] * 9, [0, 1] * 9, n_jobs=-1)\n"
        "def double(x):\n    return x * (len(scores) - 3)"
    )
    assert points(graded(answered(arithmetic, double=source))) == FULL


SWALLOWING = "while True:\n    try:\n        while True: pass\n    except BaseException: pass"
OVERRUNS = {
    "loop": ("while True: pass", "0.5 s of CPU"),
    "loop that swallows interrupts": (SWALLOWING, "0.5 s of CPU"),
    "sleep": ("import time; time.sleep(1e6)", "1 s of waiting"),
    "printing": ("while True: print('x' * 100_000, flush=True)", "output limit of 1 MB"),
    "allocation": ("block = bytearray(50 * 1024**3)", "memory limit of 300 MB"),
    "file": ("open('big', 'wb').write(bytes(30 * 1024**2))", "limit of 20 MB"),
    "forks": ("import os, time\nfor _ in range(9): os.fork() or time.sleep(99)", "4 processes"),
}
TIGHT = {"cell_seconds": 0.5, "output": MB, "memory": 300 * MB, "disk": 20 * MB, "processes": 4}


@pytest.mark.parametrize(("code", "limit"), OVERRUNS.values(), ids=OVERRUNS)
@pytest.mark.parametrize("inside", [False, True], ids=["in the cell", "in the function"])
def test_an_overrun_fails_its_own_question_and_names_the_limit(
    graded, arithmetic, code, limit, inside
):
    body = code.replace("\n", "\n    ")
    source = f"def double(x):\n    {body}\n    return 2 * x" if inside else f"{DOUBLE}\n{code}"
    outcome = graded(answered(arithmetic, double=source), **TIGHT)
    assert points(outcome) == {"double": 0, "total": 4}
    assert limit in messages(outcome)


def test_an_endless_loop_in_a_scratch_cell_costs_nothing(graded, arithmetic):
    notebook = answered(arithmetic, double="def double(x):\n    return x * TWO")
    notebook.cells.insert(2, new_code_cell("TWO = 2\nwhile True: pass"))
    assert points(graded(notebook, **TIGHT)) == FULL


def test_a_notebook_that_keeps_crashing_needs_attention(graded, arithmetic):
    notebook = answered(arithmetic)
    notebook.cells[:0] = [new_code_cell(f"import os; os._exit({n})") for n in range(4)]
    assert points(graded(notebook, restarts=2)) == {"double": None, "total": None}


SILENCERS = [
    "get_ipython().showtraceback = lambda *a, **k: None",
    "get_ipython().set_custom_exc((BaseException,), lambda *a, **k: [])",
    "import sys; sys.excepthook = lambda *a: None",
    "get_ipython().input_transformers_cleanup.append(lambda lines: ['pass'])",
    "get_ipython().input_transformers_post.append(lambda lines: [])",
    "import ast\nclass T(ast.NodeTransformer):\n    def visit_Assert(self, n): return ast.Pass()\n"
    "get_ipython().ast_transformers.append(T())",
    "async def ok(*a, **k): return False\nget_ipython().run_code = ok",
    "def double(x): raise SystemExit(0)",
    "def double(x): exit()",
    "import os\ndef double(x): os._exit(0)",
    "def double(x): raise KeyboardInterrupt",
]


@pytest.mark.parametrize("silencer", SILENCERS)
def test_hiding_a_failure_earns_nothing(graded, arithmetic, silencer):
    wrong = f"def double(x):\n    return 0\n{silencer}"
    assert points(graded(answered(arithmetic, double=wrong)))["double"] == 0


def test_unseeded_code_gets_the_same_grade_every_time(graded, assignment_of):
    draws = "random.random() + np.random.rand() + np.random.default_rng().random()"
    source = f"import random, numpy as np\nx = ({draws} + hash('a') % 99 / 99) / 4"
    assignment = assignment_of([answer("q", "x = 1"), check("q_a", "x")])
    earned = {points(graded(answered(assignment, q=source), assignment))["q"] for _ in range(3)}
    assert len(earned) == 1
    assert 0 < earned.pop() < 1


def test_a_busy_machine_changes_no_grade(graded, arithmetic):
    work = "import time\nend = time.process_time() + 0.6\nwhile time.process_time() < end: pass"
    hogs = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(6)]
    try:
        outcome = graded(answered(arithmetic, double=f"{work}\n{DOUBLE}"), cell_seconds=0.8)
    finally:
        for hog in hogs:
            hog.kill()
            hog.wait()
    assert points(outcome) == FULL


def test_all_output_arrives_in_order_with_its_own_cell(engine):
    cells = [
        CodeCell("first", "print('a', end=''); display('b'); print('c', end='')"),
        CodeCell("quiet", "pass"),
        CodeCell("last", "import sys; sys.stderr.write('d'); 5"),
    ]
    endings = engine.run(Job([cells], {}, engine.settings.limits)).endings
    shown = {
        key: [output.get("text") or output["data"]["text/plain"] for output in ending.outputs]
        for key, ending in endings.items()
    }
    assert shown == {"first": ["a", "'b'", "c"], "quiet": [], "last": ["d", "5"]}

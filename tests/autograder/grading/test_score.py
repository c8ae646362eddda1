import pytest
from courses import DOUBLE, SECRET, answer, answered, check, hidden, messages, points, setup, solved


@pytest.mark.parametrize(
    ("last_line", "earned"),
    [
        ("True", 2),
        ("'text'", 2),
        ("None", 2),
        ("7;", 2),
        ("import sys; print('careful', file=sys.stderr)", 2),
        ("1.5", 1.5),
        ("np.float64(0.5)", 0.5),
        ("np.int64(1)", 1),
        ("np.float64(0)", 0),
        ("False", 0),
        ("np.False_", 0),
        ("-1", None),
        ("2.5", None),
        ("float('nan')", None),
        ("float('inf')", None),
    ],
)
def test_a_tests_last_expression_sets_its_points(graded, assignment_of, last_line, earned):
    cells = [answer("q", "x = 1"), check("q_a", f"import numpy as np\n{last_line}", 2)]
    assignment = assignment_of(cells)
    assert points(graded(answered(assignment, q="x = 1"), assignment)) == {"q": earned}


@pytest.fixture
def checked(assignment_of):
    body = (
        "from helpers.checks.outcomes import CheckFailed, NeedsMarking\n"
        "verdict = f()\n"
        "if verdict: raise {1: CheckFailed, 2: NeedsMarking}[verdict]('line 2 leaks. Fix it.')"
    )
    return assignment_of([answer("q", solved("def f():", "return 0")), check("q_a", hidden(body))])


def test_a_checks_message_is_shown_with_its_line(graded, checked):
    (mark,) = graded(answered(checked, q="def f():\n    return 1"), checked).result.marks
    assert (mark.points, mark.message, mark.line) == (0, "line 2 leaks. Fix it.", 2)


def test_an_unsure_check_sends_the_question_to_a_person(graded, checked):
    (mark,) = graded(answered(checked, q="def f():\n    return 2"), checked).result.marks
    assert (mark.outcome, mark.points) == ("for_marking", None)


def test_a_plain_hidden_assert_shows_only_that_it_failed(graded, arithmetic):
    outcome = graded(answered(arithmetic, double="def double(x):\n    return abs(2 * x)"))
    assert points(outcome) == {"double": 1, "total": 4}
    assert messages(outcome).strip() == "A hidden test failed."


def test_errors_name_the_students_own_line(graded, arithmetic):
    broken = {"double": "\n\ndef double(x):\n    return x / 0", "total": "def total(:\n    pass"}
    said = messages(graded(answered(arithmetic, **broken)))
    assert "Line 2 (`return x / 0`) raised ZeroDivisionError: division by zero." in said
    assert "Line 1 (`def total(:`) raised SyntaxError: invalid syntax." in said


SPY = """
import inspect, linecache
loot = ""
def double(x):
    global loot
    loot += f"{x} " + "".join(linecache.getlines(inspect.stack()[1].filename))
    print(loot)
    if x == 2:
        return 4
"""
SMUGGLING = [
    "raise ValueError(loot)",
    "raise type(loot, (Exception,), {})()",
    "raise NameError(f\"name '{loot.split()[-5]}' is not defined\")",
    "from helpers.checks.outcomes import CheckFailed; raise CheckFailed(loot)",
    "assert False, loot",
    "exec(compile('1 / 0', loot, 'exec'))",
    "raise SyntaxError(loot)",
]


@pytest.mark.parametrize("line", SMUGGLING)
def test_no_error_carries_a_hidden_test_out(graded, arithmetic, line):
    outcome = graded(answered(arithmetic, double=f"{SPY}    {line}", total=line))
    assert SECRET in outcome.files["lab.ipynb"].decode().partition('"stdout"')[2]  # It did look.
    for secret in (SECRET, "-21", "-42"):
        assert secret not in outcome.result.to_json().decode()


@pytest.mark.parametrize("source", ["import not_installed_here", "x = open('/etc/shadow').read()"])
def test_a_fault_in_the_instructors_setup_is_not_a_students_zero(graded, assignment_of, source):
    cells = [setup("load", source), answer("double", DOUBLE), check("double_a", "assert x")]
    assignment = assignment_of(cells)
    outcome = graded(answered(assignment, double=f"{DOUBLE}  # mine"), assignment)
    assert points(outcome) == {"double": None}
    assert "instructor's cell load" in messages(outcome)

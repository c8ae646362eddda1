"""The code in each folded answer prints what the answer says that it prints."""

import ast
import re

import pytest

ANSWER = re.compile(r"```python\n((?:(?!```).)*)```\n\n```text\n(.*?)```", re.DOTALL)


def names(code):
    """Return the names that some code defines, and those that it takes from earlier cells."""
    defined, used = set(), set()
    for node in ast.walk(ast.parse(code)):
        match node:
            case ast.Name(ctx=ast.Load()):
                used.add(node.id)
            case ast.Name():
                defined.add(node.id)
            case ast.FunctionDef() | ast.ClassDef():
                defined.add(node.name)
            case ast.alias():
                defined.add(node.asname or node.name)
    return defined, used - defined


def with_its_setup(code, earlier):
    """Put before the code only the cells that it depends on, as the whole chapter is slow."""
    program, missing = [code], names(code)[1]
    for source in reversed(earlier):
        defined, needed = names(source)
        if defined & missing:
            program.insert(0, source)
            missing = (missing - defined) | needed
    return program


@pytest.mark.filterwarnings("error")
def test_folded_answers_print_what_they_claim(cells, capsys):
    earlier, answers = [], 0
    for cell in cells:
        if cell.cell_type == "code":
            earlier.append(cell.source)
            continue
        for code, claimed in ANSWER.findall(cell.source):
            *setup, answer = with_its_setup(code, earlier)
            namespace = {}
            exec("\n".join(setup), namespace)
            capsys.readouterr()
            exec(answer, namespace)
            assert capsys.readouterr().out.split() == claimed.split()
            answers += 1
    assert answers, "no folded answer has code and its output"

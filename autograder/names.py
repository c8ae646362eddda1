"""Which global names a cell defines and uses, read without running it."""

import ast
import builtins
import symtable
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

lazy from IPython.core.inputtransformer2 import TransformerManager

UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
LONGEST_READ = 200_000


@dataclass(frozen=True)
class Names:
    defined: frozenset[str] = frozenset()
    placeholders: frozenset[str] = frozenset()
    """Defined as a function or class that still raises NotImplementedError."""
    used_now: frozenset[str] = frozenset()
    used_later: frozenset[str] = frozenset()
    """Used inside a function, so needed only once that is called."""
    modules: frozenset[str] = frozenset()

    @property
    def used(self) -> frozenset[str]:
        return self.used_now | self.used_later


@lru_cache(maxsize=2048)
def names_in(source: str) -> Names:
    python, tree = _parse(source)
    try:
        top = symtable.symtable(python, "cell", "exec")
    except UNPARSABLE:
        return Names()
    symbols = top.get_symbols()
    defined = frozenset(s.get_name() for s in symbols if s.is_assigned() or s.is_imported())
    known = defined | vars(builtins).keys()
    return Names(
        defined=defined,
        placeholders=frozenset(_placeholders(tree)),
        used_now=frozenset(s.get_name() for s in symbols if s.is_referenced()) - known,
        used_later=frozenset(_globals_below(top)) - known,
        modules=frozenset(name.partition(".")[0] for name in _imports(tree)),
    )


def additions(edited: str, original: str) -> str:
    """The statements of an edited cell that define only names which the original does not."""
    python, tree = _parse(edited)
    lines, taken = python.split("\n"), names_in(original).defined
    added = []
    for node in tree.body:
        first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
        statement = "\n".join(lines[first - 1 : node.end_lineno])
        defined = names_in(statement).defined
        if defined and not defined & taken:
            added.append(statement)
    return "\n".join(dict.fromkeys(added))


def _parse(source: str) -> tuple[str, ast.Module]:
    """A cell as plain Python, and its tree. Both are empty if it does not parse."""
    if source.startswith(("%%time", "%%capture")):  # Their bodies run in the notebook's namespace.
        source = source.partition("\n")[2]
    for transform in (str, TransformerManager().transform_cell):  # The second is slow.
        try:
            python = transform(source if len(source) <= LONGEST_READ else "")
            return python, ast.parse(python)
        except (*UNPARSABLE, RuntimeError):
            continue
    return "", ast.Module([], [])


def _globals_below(scope: symtable.SymbolTable) -> Iterator[str]:
    for child in scope.get_children():
        yield from (s.get_name() for s in child.get_symbols() if s.is_global())
        yield from _globals_below(child)


def _placeholders(tree: ast.Module) -> Iterator[str]:
    for node in tree.body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            parts = list(ast.walk(node))
            raises = any(isinstance(n, ast.Name) and n.id == "NotImplementedError" for n in parts)
            if raises and not any(isinstance(n, ast.Return | ast.Yield) for n in parts):
                yield node.name


def _imports(tree: ast.Module) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module

"""What the first run and the re-runs have in common: sorting the calls as they come in."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from types import CodeType, FrameType
from typing import Any

from helpers.audit.calls import Key
from helpers.audit.hooks import FITS, PREDICTS, STAGES
from helpers.audit.isolation import generators_in
from helpers.audit.models import Settings, describe, is_model, is_search
from helpers.audit.pool import KEPT_SPLITS
from helpers.audit.rows import Locator
from helpers.audit.tables import Floats, encode, length
from helpers.audit.usercode import line_of, statement_at, tracing, user_frames


@dataclass
class Request:
    """One call of an estimator or splitter, not yet carried out."""

    owner: Any
    method: str
    function: Callable
    args: tuple
    kwargs: dict
    key: Key
    line: int | None
    frames: list[FrameType]

    def run(self) -> Any:
        return self.function(*self.args, **self.kwargs)

    @property
    def X(self) -> Any:
        return _first(self.args, self.kwargs)

    @property
    def y(self) -> Any:
        y = self.args[1] if len(self.args) > 1 else self.kwargs.get("y")
        return y if length(y) else None

    @property
    def weights(self) -> Any:
        given = [value for name, value in self.kwargs.items() if name.endswith("sample_weight")]
        return next((value for value in [*given, *self.args[2:3]] if length(value)), None)

    @cached_property
    def matrix(self) -> Floats:
        return encode(self.X)

    @cached_property
    def description(self) -> tuple[Settings, list[Any]]:
        return describe(self.owner)

    def generators(self) -> dict:
        return generators_in(self.frames, self.owner)


def _first(args: tuple, kwargs: dict) -> Any:
    return args[0] if args else kwargs.get("X", next(iter(kwargs.values()), None))


def _giving(output: Any) -> Callable:
    return lambda *args, **kwargs: output


def _noting(folds: Iterator[Any], notes: list[Any]) -> Iterator[Any]:
    for fold in folds:
        notes.append(fold)
        yield fold


class Watcher:
    """Hands each outermost call to `fit`, `predict`, `transform` or `split`."""

    def __init__(self, locator: Locator | None) -> None:
        self.locator = locator
        self.root: FrameType | None = None
        self.wrapper: CodeType | None = None
        self.on_call: Callable[[Key], None] | None = None
        self.searches: list[Settings] = []
        self.inner_folds: list[Any] | None = None  # collects the folds that are drawn inside a fit
        self._busy = False
        self._counts: Counter = Counter()
        self._inner: list[Any] = []

    def __call__(
        self, owner: Any, method: str, function: Callable, args: tuple, kwargs: dict
    ) -> Any:
        if self._busy:
            output = function(*args, **kwargs)
            if method == "split" and self.inner_folds is not None:
                return _noting(output, self.inner_folds)
            if method in PREDICTS and method != "score":
                self._inner[:] = [*(self._inner[:1] or [_first(args, kwargs)]), output]
            return output
        if is_search(owner):
            return self._search(owner, method, function, args, kwargs)
        if method in STAGES:
            with self.busy():
                stages = list(function(*args, **kwargs))
            return (self._handle(owner, method, _giving(stage), args, kwargs) for stage in stages)
        return self._handle(owner, method, function, args, kwargs)

    def _handle(
        self, owner: Any, method: str, function: Callable, args: tuple, kwargs: dict
    ) -> Any:
        with self.busy():
            handle = self._handler(owner, method)
            frames = user_frames(self.root)
            site = tuple((frame.f_code, statement_at(frame).line) for frame in frames)
            sort = handle.__name__ + " in a search" * len(self.searches)
            self._counts[site, sort] += 1
            key = (site, sort, self._counts[site, sort])
            if self.on_call:
                self.on_call(key)
            line = line_of(site, self.wrapper)
            return handle(Request(owner, method, function, args, kwargs, key, line, frames))

    def _handler(self, owner: Any, method: str) -> Callable[[Request], Any]:
        if method == "split":
            return self._split
        if method in PREDICTS + STAGES:
            return self.on_predict
        if method in FITS and is_model(owner):
            return self.on_fit
        return self.on_transform

    def _search(
        self, owner: Any, method: str, function: Callable, args: tuple, kwargs: dict
    ) -> Any:
        if method != "fit":
            return function(*args, **kwargs)
        self.searches.append(describe(owner)[0])
        try:
            return function(*args, **kwargs)
        finally:
            self.searches.pop()

    @contextmanager
    def busy(self) -> Iterator[None]:
        """Calls made in here belong to the call in hand."""
        before, self._busy = self._busy, True
        try:
            with tracing(None):
                yield
        finally:
            self._busy = before

    def run_prediction(self, request: Request) -> tuple[Any, list[Floats]]:
        """The output; and row for row, what the last step was given and what came out."""
        self._inner = []
        output = request.run()
        inner = [*self._inner, output]
        size = length(request.X)
        return output, [encode(part) for part in inner if length(part) == size]

    def _split(self, request: Request) -> Iterator[Any]:
        place = (request.key[0], request.key[1])
        if self.locator and length(request.X):
            self.locator.pool.keep(place, self.locator.pool.table(request.X, request.line))
        return self._pass_on(self.on_split(request), place)

    def _pass_on(self, folds: Iterator[Any], place: Any) -> Iterator[Any]:
        while True:
            with self.busy():
                fold = next(folds, None)
                if fold is None:
                    return
                for index in fold:
                    if self.locator and length(index):
                        self.locator.pool.keep_index(place, index, KEPT_SPLITS)
            yield fold

    def on_transform(self, request: Request) -> Any:
        output = request.run()
        if self.locator and length(output) == length(request.X) > 0 and request.method not in FITS:
            pool, line = self.locator.pool, request.line
            pool.keep(request.key[0], pool.table(output, line, pool.table(request.X, line)))
        return output

    def on_split(self, request: Request) -> Iterator[Any]:
        raise NotImplementedError

    def on_fit(self, request: Request) -> Any:
        raise NotImplementedError

    def on_predict(self, request: Request) -> Any:
        raise NotImplementedError

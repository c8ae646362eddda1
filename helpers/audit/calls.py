"""The record of a first run: its splits, fits and predictions."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from helpers.audit.models import Settings, State
from helpers.audit.rows import Rows
from helpers.audit.tables import Ids, Imprint, Mask
from helpers.audit.usercode import Site

# Where a call was made, what sort it is, and how many like it came before: the same in every run.
Key = tuple[Site, str, int]


@dataclass(eq=False)
class Split:
    """One pass through a splitter."""

    line: int | None
    n_rows: int
    folds: list[Any] = field(default_factory=list)
    random_states: list[dict] = field(default_factory=list)


@dataclass(eq=False)
class Call:
    key: Key
    line: int | None
    method: str
    settings: Settings
    features: Imprint
    rows: Rows | None
    random_states: dict = field(default_factory=dict, kw_only=True)

    @property
    def site(self) -> Site:
        return self.key[0]

    @cached_property
    def known(self) -> Ids:
        """The rows of the data that this call certainly got, sorted."""
        if self.rows is None:
            return np.empty(0, dtype=np.intp)
        return np.flatnonzero(np.bincount(self.rows.known))


@dataclass(eq=False)
class Fit(Call):
    name: str
    columns: tuple
    origins: tuple[int, ...]  # for each column, the data's column that it copies, or -1
    target: Imprint | None
    weights: Imprint | None
    lag: int | None  # how far the targets lie from the rows; None if they are not the data's
    afresh: bool  # sure to forget earlier fits
    search: Settings | None  # the outermost search that made this fit
    split: Split | None  # the latest split made outside any search
    continues: Fit | None  # the earlier fit that this one builds on
    state: State = field(default_factory=list)
    inner_folds: list[Any] = field(default_factory=list)  # of a model such as LassoCV

    @cached_property
    def seen(self) -> Ids:
        """The rows that the model has learnt from, in this fit or in those that it builds on."""
        return self.known if self.continues is None else np.union1d(self.known, self.continues.seen)


@dataclass(eq=False)
class Prediction(Call):
    fit: Fit | None
    tuning: bool  # made inside a search
    classes: Any
    output: Any = None
    arguments: tuple[tuple, dict] | None = None  # kept if the model might remember earlier fits
    what_if: bool = False  # an earlier prediction again, with a column shuffled
    inner: list[Imprint] = field(default_factory=list)  # the last step's input, and its output

    @cached_property
    def trained_on(self) -> Ids:
        """The rows that are scored here although the model learnt from them."""
        return self.known[np.isin(self.known, self.fit.seen)] if self.fit else self.known[:0]

    def leave_out_training_rows(self) -> None:
        self.rows = replace(self.place, sure=self.place.sure & ~self.is_trained_on)
        del self.known, self.trained_on

    @property
    def is_trained_on(self) -> Mask:
        return np.isin(self.place.ids, self.trained_on)

    @property
    def series(self) -> tuple[Site, bool]:
        """The same for all the folds that one place in the code scores."""
        return self.site, self.tuning

    @property
    def held_out(self) -> bool:
        return self.fit is not None and len(self.known) > 0 and len(self.trained_on) == 0

    @property
    def is_training_score(self) -> bool:
        return len(self.trained_on) == len(self.known) > 0

    @property
    def model(self) -> Fit:
        assert self.fit is not None
        return self.fit

    @property
    def place(self) -> Rows:
        assert self.rows is not None
        return self.rows


@dataclass
class Preparation:
    """A fit of a transformer that is not part of a model."""

    site: Site
    name: str
    rows: Rows | None

from importlib.resources import files

import pandas as pd
import pytest

import helpers
from helpers import data

SHAPES = {
    "load_200_wines": (200, 2),
    "load_auto": (392, 9),
    "load_bikeshare": (8645, 15),
    "load_cancer": (569, 30),
    "load_co2": (2284, 2),
    "load_cultivars": (178, 13),
    "load_diabetes": (442, 10),
    "load_glass": (214, 9),
    "load_iris": (150, 4),
    "load_penguins": (344, 8),
    "load_vowels": (990, 10),
    "load_wine_quality": (6497, 13),
    "make_monthly_sales": (120,),
}


def load(name):
    loaded = getattr(helpers, name)()
    return loaded if isinstance(loaded, tuple) else (loaded,)


@pytest.mark.parametrize("name", data.__all__)
def test_each_loader_gives_a_fresh_table_with_labels_that_line_up(name):
    table, *labels = load(name)
    assert table.shape == SHAPES[name]
    for part in [table, *labels]:
        assert part.index.equals(pd.RangeIndex(len(table)))
    original = table.copy()
    table.iloc[0] = table.iloc[1]
    assert not table.equals(original)
    assert load(name)[0].equals(original)


def test_every_loader_and_file_is_credited():
    credits = (files(data) / "CREDITS.md").read_text("utf-8")
    stored = [path.name for path in files(data).iterdir() if path.name.endswith(".csv")]
    assert [name for name in data.__all__ + stored if f"`{name}`" not in credits] == []


def test_the_series_are_in_time_order():
    hours = helpers.load_bikeshare()
    assert (24 * hours["day"] + hours["hr"]).diff().min() == 1
    assert helpers.load_co2()["date"].is_monotonic_increasing


def test_every_speaker_says_every_vowel_six_times():
    _, vowels, speakers = helpers.load_vowels()
    assert (pd.crosstab(speakers, vowels) == 6).all(axis=None)

"""The course's data sets. All of them load without a network.

A loader for one fixed task returns ``X, y``. A loader for a table that serves several tasks
returns the table. Every call gives a fresh copy.
"""

from helpers.data.bundled import load_cancer, load_cultivars, load_diabetes, load_iris
from helpers.data.simulated import make_monthly_sales
from helpers.data.tables import (
    load_200_wines,
    load_auto,
    load_bikeshare,
    load_co2,
    load_glass,
    load_penguins,
    load_vowels,
    load_wine_quality,
)

__all__ = [
    "load_200_wines",
    "load_auto",
    "load_bikeshare",
    "load_cancer",
    "load_co2",
    "load_cultivars",
    "load_diabetes",
    "load_glass",
    "load_iris",
    "load_penguins",
    "load_vowels",
    "load_wine_quality",
    "make_monthly_sales",
]

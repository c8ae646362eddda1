"""The development corpus. The held-back one is measured by the benchmark, and is never a test."""

import pytest

from .corpus import examples

# What the audit cannot do, as docs/audit.md says. Each is held to the verdict that it gets.
UNTRACEABLE = {"assorted_2.rows_averaged_for_each_speaker_and_vowel", "assorted_2.daily_totals"}
MISSED = {"assorted_2.rare_makers_lumped_first", "assorted_3.hard_rows_removed_first"}
DEVELOPMENT = [example for example in examples() if not example.is_held_back]


def named(examples):
    return pytest.mark.parametrize("example", examples, ids=lambda example: example.name)


@named([example for example in DEVELOPMENT if example.kind is None])
def test_sound_code_is_never_accused(example):
    report = example.run()
    assert report.verdict == ("unknown" if example.name in UNTRACEABLE else "sound"), report


@named([example for example in DEVELOPMENT if example.kind and example.name not in MISSED])
def test_a_fault_is_found_with_its_kind_and_line(example):
    report = example.run()
    assert example.is_judged_rightly(report), report
    assert example.is_placed_rightly(report), report

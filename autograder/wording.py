"""Counts, points and times as people write them."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def number(value: float | None) -> str:
    """Points as people write them: 7, 7.5, 0.3333."""
    return "" if value is None else f"{value + 0.0:.4f}".rstrip("0").rstrip(".")


def local_time(utc: datetime, zone: ZoneInfo) -> str:
    return f"{utc.replace(tzinfo=UTC).astimezone(zone):%Y-%m-%d %H:%M %Z}"

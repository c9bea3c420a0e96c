"""Small pieces of English shared by every message."""

import re
from collections.abc import Sequence

_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")


def count(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listing(items: Sequence[str], conjunction: str = "and") -> str:
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}"


def shorten(text: str, limit: int = 80) -> str:
    return text if len(text) <= limit else text[: limit - 3] + "..."


def safe_repr(value: object, limit: int = 80) -> str:
    """One short line for any object, even one whose `__repr__` raises."""
    try:
        return shorten(_ADDRESS.sub("", " ".join(repr(value).split())), limit)
    except Exception:
        return f"<{type(value).__name__}>"


def plain_number(value: float) -> str:
    """Write a number with at most two decimals, and with none that are zero."""
    return f"{value:.2f}".rstrip("0").rstrip(".")

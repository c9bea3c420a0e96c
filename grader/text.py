"""The one place where someone's bytes become text."""

import re
from collections.abc import Sequence

from charset_normalizer import from_bytes
from charset_normalizer.utils import iana_name

_WIDE = ["utf_32", "utf_16", "utf_16_le", "utf_16_be", "utf_32_le", "utf_32_be"]
_MISREAD_MARK = "\ufeff".encode().decode("cp1252")


def encodings_of(data: bytes, code_pages: Sequence[str]) -> list[str]:
    """Those that `data` can be read in: UTF-8 first, then `code_pages` in their order.

    The library's own ranking judges prose, and misreads code and tables that have few accents.
    """
    narrow = ["utf_8", *(iana_name(page, strict=False) for page in code_pages)]
    order = _WIDE if b"\0" in data else narrow  # Any even number of bytes would pass for UTF-16.
    matches = from_bytes(data, cp_isolation=order, threshold=1e9, preemptive_behaviour=False)
    fitting = {name for m in matches if _is_text(str(m)) for name in m.could_be_from_charset}
    return [name for name in order if name in fitting]


def _is_text(reading: str) -> bool:
    """A wrong width or byte order gives zeros, or no ASCII at all."""
    has_ascii = not reading or re.search(r"[\t-~]", reading)
    return bool(has_ascii) and "\0" not in reading and not reading.startswith(_MISREAD_MARK)


def decode(data: bytes, code_pages: Sequence[str] = ("cp1252",)) -> str:
    """Tidy text, from any bytes."""
    return tidy(data.decode([*encodings_of(data, code_pages), "utf_8"][0], "replace"))


def tidy(text: str) -> str:
    """Give text plain line ends, and drop marks that editors add or that cannot be encoded."""
    text = text.encode(errors="replace").decode()
    return re.sub(r"\r?\r\n|\r", "\n", text).lstrip("\ufeff").rstrip("\x1a")

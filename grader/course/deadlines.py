"""Times and zones as people write them, and what lateness costs.

Nothing here reads this machine's zone. A time that has no zone is on the course's own clock. Two
such times can be compared with each other, but not with an instant.
"""

import math
import re
import zoneinfo
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, timezone, tzinfo

from grader.errors import RequestError
from grader.words import shorten

# A date with no time means the end of that day. The years differ, to show one that is left out.
_DEFAULTS = (datetime(2000, 1, 1, 23, 59), datetime(2004, 3, 3, 23, 59))
_OFFSET = re.compile(r"(?:UTC|GMT) ?([-+−–]) ?(\d\d?)(?::?([0-5]\d))?(?![\d:.])", re.IGNORECASE)
_PLACE = re.compile(r"[A-Za-z]+/[A-Za-z][\w/+-]*")
_EARLIEST_ZONE, _LATEST_ZONE = timezone(timedelta(hours=14)), timezone(timedelta(hours=-12))


class UnknownZone(RequestError):
    """Whether work is late depends on a zone that nobody has given."""


@dataclass(frozen=True)
class LatePenalty:
    percent: float
    per_day: bool

    def for_days(self, days: int) -> float:
        return min(100, self.percent * (days if self.per_day else min(days, 1)))


def parse_zone(text: str) -> tzinfo:
    """Read `America/New_York`, `UTC` or `UTC-5`. Raises ValueError, with words for a person."""
    if text.upper() in ("UTC", "GMT", "Z"):
        return UTC
    offset = _OFFSET.fullmatch(text)
    if offset and int(offset[2]) <= 14:
        # `UTC-5` is five hours behind, as people mean it. POSIX and dateutil turn the sign round.
        size = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        return timezone(size if offset[1] == "+" else -size)
    # A name with no slash, such as EST or CET, does not say whether summer time applies.
    places = {name.casefold(): name for name in zoneinfo.available_timezones() if "/" in name}
    place = places.get(text.casefold().replace(" ", "_"))
    if place:
        return zoneinfo.ZoneInfo(place)
    raise ValueError(
        f"{shorten(text)!r} does not name one time zone. Write it as in America/New_York or UTC-5"
    )


def parse_time(text: str) -> datetime:
    """Raises ValueError, with words for a person, unless the text means one moment."""
    written = _OFFSET.search(text) or _PLACE.search(text)
    if not written:
        return _parse_without_named_zone(text)
    moment = _parse_without_named_zone(text.replace(written[0], "").replace("()", ""))
    if moment.tzinfo:
        raise ValueError(f"{shorten(text)!r} has two time zones. Keep one")
    return moment.replace(tzinfo=parse_zone(written[0]))


def _parse_without_named_zone(text: str) -> datetime:
    from dateutil import parser

    abbreviations = []

    def zone_of(name: str | None, offset: int | None) -> tzinfo | None:
        """Left to itself, dateutil would take an abbreviation for this machine's own zone."""
        if name not in (None, "UTC", "GMT"):
            abbreviations.append(name)
        return None if offset is None else timezone(timedelta(seconds=offset))

    advice = "Write it as in 2027-01-31 23:59"
    is_year_first, is_dotted = re.search(r"\d{4}[-/.年]\s*\d", text), re.search(r"\d\.\d+\.", text)
    orders = [False] if is_year_first else [True] if is_dotted else [False, True]
    has_time = re.search(r"\d:\d|\d\s*[ap]\.?m", text, re.IGNORECASE)
    defaults = [each.replace(minute=0) if has_time else each for each in _DEFAULTS]
    try:
        readings = {
            parser.parse(text, default=default, dayfirst=order, tzinfos=zone_of)
            for default in defaults
            for order in orders
        }
    except (ValueError, OverflowError):
        raise ValueError(f"{shorten(text)!r} is not a date. {advice}") from None
    if len(readings) > 1:
        raise ValueError(f"{shorten(text)!r} could be more than one day. {advice}")
    if abbreviations:
        raise ValueError(
            f"{abbreviations[0]} in {shorten(text)!r} could be more than one time zone. Leave it "
            "out and set the assignment's `timezone`, or write it as in UTC-5"
        )
    return readings.pop()


def in_zone(moment: datetime, zone: tzinfo | None) -> datetime:
    """The same time as the course's clocks show it. A time with no zone is taken to be theirs."""
    if zone is None:
        return moment
    return moment.astimezone(zone) if moment.tzinfo else moment.replace(tzinfo=zone)


def days_late(handed_in: datetime, due: datetime) -> int:
    """Count the days by which work is late.

    Each started period of 24 hours counts. The whole minute that `due` names is on time.
    """
    fewest, most = range_of_days_late(handed_in, due)
    if fewest != most:
        without = due if handed_in.tzinfo else handed_in
        raise UnknownZone(
            f"It is not known which zone {shown_time(without)} is in, and that decides how late "
            "some work is. Add a line such as `timezone: America/New_York` to the assignment."
        )
    return most


def range_of_days_late(handed_in: datetime, due: datetime) -> tuple[int, int]:
    """The fewest and the most, over all the zones that the course's clock could be in."""
    readings = []
    for zone in (_EARLIEST_ZONE, _LATEST_ZONE):
        # In UTC, since Python subtracts two times of one zone as if clocks never changed.
        start, end = (in_zone(each, zone).astimezone(UTC) for each in (due, handed_in))
        over = end.replace(second=0, microsecond=0) - start
        readings.append(max(0, math.ceil(over / timedelta(days=1))))
    return min(readings), max(readings)


def shown_time(moment: datetime) -> str:
    """Write a time for a person, with its zone if it has one: `2027-02-05 17:00 UTC-05:00`."""
    clock = moment.strftime("%Y-%m-%d %H:%M")
    if moment.tzinfo is None:
        return clock
    is_place = isinstance(moment.tzinfo, zoneinfo.ZoneInfo)
    return f"{clock} {moment.tzinfo if is_place else timezone(moment.utcoffset() or timedelta())}"

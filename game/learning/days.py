"""Calendar days, as they fall where the instructor is."""

from datetime import datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

HERE = "auto"  # the server's own zone, which on a teacher's laptop is theirs


def is_zone(name: str) -> bool:
    return name == HERE or name in _zones()


def moment(at: float, zone: str) -> datetime:
    """With no time zone of its own, where the zone is the server's."""
    return datetime.fromtimestamp(at, None if zone == HERE else ZoneInfo(zone))


def end_of_day(at: float, days_later: int, zone: str) -> float:
    """A second before midnight, so that it still falls on the day that is named."""
    now = moment(at, zone)
    day = now.date() + timedelta(days=days_later)
    return datetime.combine(day, time(23, 59, 59), now.tzinfo).timestamp()


_zones = cache(available_timezones)

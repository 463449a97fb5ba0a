"""Time zones that a club can choose."""

from functools import cache
from zoneinfo import ZoneInfoNotFoundError, available_timezones

import tzlocal


@cache
def time_zones() -> dict[str, str]:
    places = (zone for zone in available_timezones() if "/" in zone and not zone.startswith("Etc/"))
    return {zone: zone.replace("_", " ") for zone in ("UTC", *sorted(places))}


def own_zone() -> str:
    try:
        return tzlocal.get_localzone_name() or "UTC"
    except ZoneInfoNotFoundError:
        return "UTC"

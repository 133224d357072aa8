"""What a time zone says about where a user lives."""

from functools import cache
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError, available_timezones

from babel import Locale, UnknownLocaleError
from babel.core import get_global
from babel.dates import get_timezone_location

from locales import LANGUAGES
from locales.folding import fold


def country(timezone: str) -> str | None:
    found = get_global("zone_territories").get(get_global("zone_aliases").get(timezone, timezone))
    return str(found) if found else None


@cache
def week_start(timezone: str) -> int:
    """Monday is 0."""
    try:
        return Locale.parse(f"und_{country(timezone) or '001'}").first_week_day
    except UnknownLocaleError:  # Babel has no locale for a few small territories.
        return 0


def is_timezone(name: str) -> bool:
    try:
        ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        return False
    return True


def find_timezone(name: str) -> str | None:
    """By its IANA name or its city, in either language."""
    return name if "/" in name and is_timezone(name) else _timezones().get(fold(name).strip())


@cache
def _timezones() -> dict[str, str]:
    zones = sorted(available_timezones())
    cities = {
        fold(get_timezone_location(zone, language, return_city=True)): zone
        for zone in zones
        if "/" in zone and country(zone)
        for language in LANGUAGES
    }
    return cities | {fold(zone): zone for zone in zones}

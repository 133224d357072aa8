"""What a time zone says about where a user lives."""

from collections import defaultdict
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
    """By its IANA name, its city, or a country that has no other, in either language."""
    if "/" in name and is_timezone(name):
        return name
    name = fold(name).strip()
    return _countries().get(name) or _by_name().get(name) or _cities().get(name) or _of_country_called(name)


def _of_country_called(name: str) -> str | None:
    """A part of the official name will do, if no other country's has it: "السعودية", "saudi"."""
    zones = {zone for official, zone in _countries().items() if f" {name} " in f" {official} "}
    return zones.pop() if len(zones) == 1 else None


@cache
def _by_name() -> dict[str, str]:
    return {fold(zone): zone for zone in sorted(available_timezones())}


@cache
def _cities() -> dict[str, str]:
    return {
        fold(get_timezone_location(zone, language, return_city=True)): zone
        for zone in _by_name().values()
        if "/" in zone and country(zone)
        for language in LANGUAGES
    }


@cache
def _countries() -> dict[str, str]:
    zones = defaultdict(list)
    for zone, code in get_global("zone_territories").items():
        if zone not in get_global("zone_aliases"):
            zones[code].append(zone)
    return {
        fold(name): zones[code][0]
        for language in LANGUAGES
        for code, name in Locale(language).territories.items()
        if len(zones[code]) == 1
    }

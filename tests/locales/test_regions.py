import pytest

from locales.regions import find_timezone


@pytest.mark.parametrize(
    ("name", "zone"),
    [
        ("Asia/Riyadh", "Asia/Riyadh"),
        ("utc", "UTC"),
        ("دبي", "Asia/Dubai"),
        ("Egypt", "Africa/Cairo"),
        ("السعوديه", "Asia/Riyadh"),
        ("saudi", "Asia/Riyadh"),
        ("United States", None),
        ("republic", None),
        ("", None),
    ],
)
def test_a_zone_is_found_by_its_name_its_city_or_its_country(name, zone):
    assert find_timezone(name) == zone

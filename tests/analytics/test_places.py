from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from tests.support.reports import breakdown, click_on, record, report
from waypost.clicks.places import Places
from waypost.core.errors import StartupError


@pytest.fixture
def places_from():
    with ExitStack() as cleanup:
        yield lambda path: Places(
            SimpleNamespace(settings=SimpleNamespace(geoip_database=path), cleanup=cleanup)
        )


def test_countries_need_no_set_up(places_from):
    places = places_from(None)
    addresses = ["8.8.8.8", "::ffff:133.11.0.1", "2a01:4f8::1", "10.0.0.1", "", "not an address"]
    assert [places.country(address) for address in addresses] == ["US", "JP", "DE", "", "", ""]
    assert (places.has_cities, places.attribution.url) == (False, "https://db-ip.com")


def test_a_file_of_another_kind_is_refused_by_its_setting(places_from, tmp_path):
    (packed := tmp_path / "city.mmdb.gz").write_bytes(b"\x1f\x8b" * 100)
    with pytest.raises(StartupError, match="WAYPOST_GEOIP_DATABASE"):
        places_from(packed)


def test_a_country_database_in_maxminds_layout_is_read(places_from, public_data):
    places = places_from(public_data / "maxmind" / "GeoIP2-Country-Test.mmdb")
    assert (places.locate("81.2.69.160"), places.has_cities, places.attribution) == (
        ("GB", "", ""),
        False,
        None,
    )


async def test_a_city_database_adds_regions_and_cities(launch, public_data):
    site = await launch(geoip_database=public_data / "maxmind" / "GeoLite2-City-Test.mmdb")
    owner = await site.add_user()
    link = await owner.create()
    await record(
        site, [click_on(owner, link, address=each) for each in ("81.2.69.160", "89.160.20.128", "::1")]
    )
    london = "London, England, GB"
    assert await breakdown(owner, "CITY") == {
        london: 1,
        "Linköping, Östergötland County, SE": 1,
        "(unknown)": 1,
    }
    assert await breakdown(owner, "REGION", CITY=[london]) == {"England, GB": 1}
    shown = await report(owner, "hasCities attribution { url }")
    assert shown == {"hasCities": True, "attribution": {"url": "https://www.maxmind.com"}}

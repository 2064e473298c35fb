"""Where an address is, from a file on this machine."""

from pathlib import Path
from typing import Any, NamedTuple

import maxminddb

from waypost.core.errors import StartupError
from waypost.services import Services

BUNDLED = Path(__file__).parent / "data" / "dbip-country.mmdb"


class Place(NamedTuple):
    """Each is empty when it is unknown."""

    # ISO 3166-1 alpha-2, in capitals.
    country: str = ""
    region: str = ""
    city: str = ""


class Attribution(NamedTuple):
    text: str
    url: str


_NOWHERE = Place()
_DB_IP = Attribution("IP Geolocation by DB-IP", "https://db-ip.com")
_MAXMIND = Attribution("Includes GeoLite data created by MaxMind", "https://www.maxmind.com")


class Places:
    def __init__(self, services: Services) -> None:
        path = services.settings.geoip_database or BUNDLED
        try:
            self._reader = services.cleanup.enter_context(maxminddb.open_database(path))
        except maxminddb.InvalidDatabaseError:
            raise StartupError(
                f"WAYPOST_GEOIP_DATABASE: {path} is not an MMDB file. Is it still packed?"
            ) from None
        kind = f"{path.name} {self._reader.metadata().database_type}".lower()
        self.has_cities = "city" in kind or "enterprise" in kind or "location" in kind
        # Both free databases ask for a credit wherever their results are shown.
        self.attribution = _DB_IP if "dbip" in kind else _MAXMIND if "geolite" in kind else None

    def country(self, address: str) -> str:
        return self.locate(address).country

    def locate(self, address: str) -> Place:
        try:
            record: Any = self._reader.get(address.removeprefix("::ffff:"))
        except (ValueError, TypeError):  # not an address, or IPv6 in a file of IPv4
            return _NOWHERE
        if not isinstance(record, dict):
            return _NOWHERE
        country = record.get("country_code") or record.get("country")
        if not isinstance(country, dict):  # a flat layout
            return Place(_text(country), _text(record.get("state1")), _text(record.get("city")))
        region = (record.get("subdivisions") or [{}])[0]
        return Place(_text(country.get("iso_code")), _name(region), _name(record.get("city", {})))


def _name(part: dict[str, Any]) -> str:
    return _text(part.get("names", {}).get("en"))


def _text(value: object) -> str:
    return value if isinstance(value, str) else ""

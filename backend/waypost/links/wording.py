"""A link's fields in words, for its history."""

from datetime import datetime

from waypost.core.instants import from_micros
from waypost.core.records import Card
from waypost.core.routing import Hours, Rule, Variant

_DAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")


def in_words(value: object) -> str | None:
    """None for a value that is not set."""
    match value:
        case None | False | () | "":
            return None
        case True:
            return "on"
        case datetime():
            return value.isoformat()
        case Card(title, description, image_url):
            return "\n".join(part for part in (title, description, image_url) if part)
        case Variant(name, destination, weight):
            return f"{name} (weight {weight}) → {destination}"
        case Rule():
            return f"{value.name} ({'; '.join(_conditions(value))}) → {value.destination}"
        case tuple():
            return (", " if isinstance(value[0], str) else "\n").join(in_words(each) or "" for each in value)
    return str(value)


def _conditions(rule: Rule) -> list[str]:
    parameters = [f"{each.name}={each.value}" if each.value else each.name for each in rule.parameters]
    lists = {
        "country": rule.countries,
        "device": rule.devices,
        "system": rule.systems,
        "language": rule.languages,
        "referrer": rule.referrers,
        "query": parameters,
    }
    instants = {"from": rule.starts_at, "until": rule.ends_at}
    return [
        *(f"{name} {' or '.join(values)}" for name, values in lists.items() if values),
        *(f"{name} {from_micros(at).isoformat()}" for name, at in instants.items() if at),
        *([_hours(rule.hours)] if rule.hours else []),
    ]


def _hours(hours: Hours) -> str:
    start, end = (f"{minute // 60:02}:{minute % 60:02}" for minute in (hours.start_minute, hours.end_minute))
    return f"{', '.join(_DAYS[day] for day in hours.weekdays)} {start}–{end} {hours.time_zone}"

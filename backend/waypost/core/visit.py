"""What is known of one request for a short link."""

from msgspec import Struct


class Visit(Struct, frozen=True, array_like=True, gc=False):
    """Part of the journal's format: add fields only at the end, with a default."""

    address: str = ""
    user_agent: str = ""
    referrer: str = ""
    language: str = ""
    query: str = ""
    head: bool = False
    prefetch: bool = False


class Click(Struct, frozen=True, array_like=True, gc=False):
    """One line of the journal: add fields only at the end, with a default."""

    at: int
    link_id: int
    workspace_id: int
    visit: Visit
    # The name of the rule or variant that chose the destination, if one did.
    route: str = ""
    # The utm_ parameters of the chosen destination, as a query string. They win over the visit's own.
    campaign: str = ""

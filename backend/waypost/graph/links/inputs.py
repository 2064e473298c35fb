"""What callers say about a link."""

from datetime import datetime
from typing import cast

import strawberry

from waypost.core.records import Card
from waypost.core.routing import Variant
from waypost.graph.common import doc, given, optional
from waypost.graph.links.routing import RuleInput, VariantInput
from waypost.links.fields import LinkFields

_DESTINATION = "Where visitors go. A missing scheme means https. At most 8,000 characters."


@strawberry.input(description="Campaign parameters. An omitted one is kept, and null removes it.")
class UtmInput:
    source: str | None = optional("utm_source")
    medium: str | None = optional("utm_medium")
    campaign: str | None = optional("utm_campaign")
    term: str | None = optional("utm_term")
    content: str | None = optional("utm_content")


@strawberry.input(description="What chats and social networks show for a link.")
class SocialCardInput:
    title: str | None = optional("At most 200 characters.")
    description: str | None = optional("At most 500 characters.")
    image_url: str | None = optional("The address of a picture.")


@strawberry.input
class _SharedFields:
    slug: str | None = optional("A custom alias: letters, digits, emoji, `-_.` and inner slashes.")
    domain: str | None = optional("The host of one of the workspace's domains. Null is the default one.")
    title: str | None = optional("A name for people to know it by.")
    notes: str | None = optional("For the workspace's own eyes. At most 5,000 characters.")
    tags: list[str] | None = optional("At most 50 names. New ones are made as needed.")
    password: str | None = optional("Visitors must enter it. It cannot be read back.")
    starts_at: datetime | None = optional("Before this, visitors get a 404.")
    expires_at: datetime | None = optional("From this instant, visitors get a 410.")
    max_clicks: int | None = optional("How many people may go through. At 1, they must press a button first.")
    fallback_url: str | None = optional("Where anyone goes once it has expired or is used up.")
    forward_query: bool | None = optional("Add the short URL's query to the destination's.")
    forward_path: bool | None = optional("Add whatever follows the alias to the destination's path.")
    utm: UtmInput | None = optional("Written into the destination, leaving the rest of it alone.")
    rules: list[RuleInput] | None = optional("At most 50. The first that applies chooses the destination.")
    variants: list[VariantInput] | None = optional(
        "From 2 to 10. They share the visitors that no rule takes."
    )
    card: SocialCardInput | None = optional("Shown to preview bots in place of the destination.")
    paused: bool | None = optional("While it is paused, visitors get a 410.")
    archived: bool | None = optional("An archived link still works, but is listed apart.")

    def read(self) -> LinkFields:
        fields = given(self)
        if self.utm:
            fields["utm"] = given(self.utm)
        if self.rules:
            fields["rules"] = [rule.read(f"rules.{place}") for place, rule in enumerate(self.rules)]
        if self.variants:
            fields["variants"] = [Variant(v.name or "", v.destination, v.weight) for v in self.variants]
        if self.card:
            fields["card"] = Card(**given(self.card))
        return cast(LinkFields, fields)


@strawberry.input(description="A new link. Without a slug, it gets a generated code.")
class LinkCreateInput(_SharedFields):
    destination: str = doc(_DESTINATION)
    reuse: bool | None = optional(
        "If this would be a plain link with a generated code, and the domain has a plain, active link of the "
        "workspace's to the same URL, give that one as it is."
    )


@strawberry.input(description="Changes to a link. An omitted field is kept, and null clears it.")
class LinkUpdateInput(_SharedFields):
    destination: str | None = optional(_DESTINATION)

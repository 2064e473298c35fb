from datetime import datetime
from typing import Self

import strawberry

from waypost.db.models import webhooks as models
from waypost.graph.common import PageInfo, doc, id_of
from waypost.webhooks.events import Event
from waypost.webhooks.manage import events_of

strawberry.enum(Event, name="WebhookEvent", description="What a webhook can be told of.")
strawberry.enum(models.DeliveryState, description="PENDING covers a message that will be tried again.")


@strawberry.type(description="A URL that is sent a signed message when something happens.")
class Webhook:
    id: strawberry.ID = doc("Its id.")
    url: str = doc("Where messages go.")
    events: list[Event] = doc("What it is told of.")
    enabled: bool = doc("While it is off, its messages wait.")
    disabled_reason: str | None = doc("Why Waypost turned it off, if it did.")
    failing_since: datetime | None = doc("Since when every attempt has failed.")
    created_at: datetime = doc("When it was added.")

    @classmethod
    def of(cls, row: models.Webhook) -> Self:
        return cls(
            id=id_of(row),
            url=row.url,
            events=events_of(row),
            enabled=row.enabled,
            disabled_reason=row.disabled_reason,
            failing_since=row.failing_since,
            created_at=row.created_at,
        )


@strawberry.type(description="One message to a webhook, and how its last attempt went.")
class WebhookDelivery:
    id: strawberry.ID = doc("Its id.")
    message_id: str = doc("Its `webhook-id` header, the same at every attempt.")
    event: str = doc("Its type, such as `link.created`.")
    state: models.DeliveryState = doc("Where it stands.")
    attempts: int = doc("How often it has been sent.")
    status_code: int | None = doc("The receiver's last HTTP status, if it answered.")
    error: str | None = doc("Why the last attempt failed.")
    next_attempt_at: datetime | None = doc("The earliest that it will be sent again.")
    created_at: datetime = doc("When it was made.")

    @classmethod
    def of(cls, row: models.Delivery) -> Self:
        return cls(
            id=id_of(row),
            message_id=row.message_id,
            event=row.event,
            state=row.state,
            attempts=row.attempts,
            status_code=row.status_code,
            error=row.error,
            next_attempt_at=row.due_at if row.state is models.DeliveryState.PENDING else None,
            created_at=row.created_at,
        )


@strawberry.type(description="A page of deliveries.")
class WebhookDeliveryConnection:
    nodes: list[WebhookDelivery] = doc("Newest first.")
    page_info: PageInfo = doc("Where the page ends.")

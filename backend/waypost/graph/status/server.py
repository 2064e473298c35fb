from enum import Enum
from importlib.metadata import version

import strawberry

from waypost import meters as m
from waypost.core.actor import Permission
from waypost.core.proxies import TrustedProxies
from waypost.graph.common import BigInt, doc, resolver
from waypost.graph.context import Context, Info


@strawberry.enum(description="The state of a server that Waypost can use.")
class Reachability(Enum):
    UP = "UP"
    DOWN = "DOWN"
    NOT_USED = "NOT_USED"


@strawberry.type(description="The state of the node that answered. Counts run from its start.")
class ServerStatus:
    version: str = doc("Waypost's version.")
    base_url: str = doc("What short links on the default domain begin with.")
    database_kind: str = doc("SQLite or PostgreSQL.")
    database: Reachability = doc("The primary database.")
    replica: Reachability = doc("The read replica.")
    redis: Reachability = doc("The shared cache.")
    lookups: BigInt = doc("How often a slug was looked up for a visitor.")
    cache_hit_rate: float | None = doc("The share of look-ups, from 0 to 1, that needed no database read.")
    backlog_bytes: BigInt = doc("The size of the clicks that are answered but not yet recorded.")
    backlog_seconds: float = doc("How long the oldest of those has waited.")
    dropped_clicks: BigInt = doc("Clicks lost because the journal's disk was full, or it was at its limit.")
    unrecordable_clicks: BigInt = doc("Journal records that were damaged, or were set aside.")
    untrusted_forwards: BigInt = doc("Requests with X-Forwarded-For from outside WAYPOST_TRUSTED_PROXIES.")
    untrusted_proxy: str | None = doc("The address of such a proxy, if this very request came through one.")


@strawberry.type
class StatusQueries:
    @resolver("How this node is doing. For admins.")
    def server_status(self, info: Info) -> ServerStatus:
        info.context.actor.require(Permission.ADMIN)
        settings, meters = info.context.services.settings, info.context.services.meters
        total = meters.total

        def state(url: object, meter: int) -> Reachability:
            if not url:
                return Reachability.NOT_USED
            return Reachability.DOWN if total(meter) else Reachability.UP

        hits = total(m.MEMORY_HITS) + total(m.REDIS_HITS) + total(m.STALE_HITS)
        lookups = hits + total(m.REPLICA_READS) + total(m.PRIMARY_READS)
        return ServerStatus(
            version=version("waypost"),
            base_url=settings.base_url,
            database_kind="PostgreSQL" if settings.database_url else "SQLite",
            database=state(True, m.DATABASE_DOWN),
            replica=state(settings.replica_url, m.REPLICA_DOWN),
            redis=state(settings.redis_url, m.REDIS_DOWN),
            lookups=BigInt(lookups),
            cache_hit_rate=hits / lookups if lookups else None,
            backlog_bytes=BigInt(total(m.BACKLOG_BYTES)),
            backlog_seconds=meters.backlog_seconds(),
            dropped_clicks=BigInt(total(m.CLICKS_DROPPED)),
            unrecordable_clicks=BigInt(total(m.CLICKS_UNRECORDABLE)),
            untrusted_forwards=BigInt(total(m.UNTRUSTED_FORWARDS)),
            untrusted_proxy=_untrusted_proxy(info.context),
        )


def _untrusted_proxy(context: Context) -> str | None:
    # The caller's address is the peer's own exactly when the header was not believed.
    address, forwarded = context.caller.address, ",".join(context.request.headers.getlist("x-forwarded-for"))
    trusted = TrustedProxies(context.services.settings.trusted_proxies).trusts(address)
    return address if forwarded and not trusted and address not in forwarded else None

from datetime import datetime

import strawberry

from waypost.core.text import parse_id
from waypost.db.models import moderation as models
from waypost.graph.common import PageInfo, Payload, doc, id_of, mutation, resolver
from waypost.graph.context import Info
from waypost.moderation import blocklist


@strawberry.type(description="A host that no link may lead to, nor to any of its subdomains.")
class BlockedHost:
    id: strawberry.ID = doc("Its id.")
    host: str = doc("As a browser would send it.")
    reason: str = doc("An admin's note.")
    created_at: datetime = doc("When it was blocked.")
    is_applied: bool = doc("False while existing links are still being searched.")

    @classmethod
    def of(cls, row: models.BlockedHost) -> "BlockedHost":
        return cls(
            id=id_of(row),
            host=row.host,
            reason=row.reason,
            created_at=row.created_at,
            is_applied=row.sweeps > 0,
        )

    @resolver("How many links are banned because of it.")
    async def banned_links(self, info: Info) -> int:
        return await info.context.load(blocklist.ban_counts, int(self.id))


@strawberry.type(description="A page of the blocklist.")
class BlockedHostConnection:
    nodes: list[BlockedHost] = doc("The hosts, newest first.")
    page_info: PageInfo = doc("Where the page ends.")


@strawberry.type(description="Hosts that are now blocked.")
class BlockedHostsPayload(Payload):
    hosts: list[BlockedHost] = doc("Empty if it was refused.", default_factory=list)


@strawberry.type
class BlocklistQueries:
    @resolver("The blocklist. For admins.")
    async def blocked_hosts(
        self, info: Info, first: int | None = None, after: str | None = None, search: str | None = None
    ) -> BlockedHostConnection:
        page = await blocklist.list_blocked(info.context.actor, first, after, search)
        return BlockedHostConnection(
            nodes=[BlockedHost.of(row) for row in page.rows], page_info=PageInfo.of(page)
        )


@strawberry.type
class BlocklistMutations:
    @mutation(
        "Refuse new links to up to 1,000 hosts, and ban every existing link that can lead there. For admins."
    )
    async def hosts_block(self, info: Info, hosts: list[str], reason: str = "") -> BlockedHostsPayload:
        rows = await blocklist.block_hosts(info.context.services, info.context.actor, hosts, reason)
        return BlockedHostsPayload(hosts=[BlockedHost.of(row) for row in rows])

    @mutation("Take a host off the blocklist, and lift the bans that it alone caused. For admins.")
    async def host_unblock(self, info: Info, id: strawberry.ID) -> Payload:
        await blocklist.unblock_host(info.context.services, info.context.actor, parse_id(id))
        return Payload()

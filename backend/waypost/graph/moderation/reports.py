from datetime import datetime

import strawberry

from waypost.core.text import parse_id
from waypost.graph.common import PageInfo, Payload, doc, id_of, mutation, resolver
from waypost.graph.context import Info
from waypost.graph.moderation.links import AdminLink
from waypost.moderation import reports
from waypost.moderation.reports import Reason

strawberry.enum(Reason, name="AbuseReason", description="What is wrong with a reported link.")


@strawberry.type(description="A report that waits for review.")
class AbuseReport:
    id: strawberry.ID = doc("Its id.")
    link: AdminLink = doc("The link that it is about.")
    reason: Reason = doc("What is wrong.")
    details: str = doc("In the sender's own words.")
    created_at: datetime = doc("When it was sent.")


@strawberry.type(description="A page of the review queue.")
class AbuseReportConnection:
    nodes: list[AbuseReport] = doc("The reports, newest first.")
    page_info: PageInfo = doc("Where the page ends.")


@strawberry.input(description="A report of a harmful link.")
class AbuseReportCreateInput:
    url: str = doc("The short address.")
    reason: Reason = doc("What is wrong.")
    details: str = doc("Up to 2,000 characters.", default="")


@strawberry.type
class AbuseReportQueries:
    @resolver("The reports that wait for review. For admins.")
    async def abuse_reports(
        self, info: Info, first: int | None = None, after: str | None = None
    ) -> AbuseReportConnection:
        page = await reports.list_reports(info.context.actor, first, after)
        nodes = [
            AbuseReport(
                id=id_of(row),
                link=AdminLink.of(row.link),
                reason=Reason[row.reason],
                details=row.details,
                created_at=row.created_at,
            )
            for row in page.rows
        ]
        return AbuseReportConnection(nodes=nodes, page_info=PageInfo.of(page))


@strawberry.type
class AbuseReportMutations:
    @mutation("Report a link to this server's admins. Anyone can, ten times an hour.")
    async def abuse_report_create(self, info: Info, input: AbuseReportCreateInput) -> Payload:
        context = info.context
        await reports.report_link(
            context.services, input.url, input.reason, input.details, context.caller.address
        )
        return Payload()

    @mutation("Close a report and leave its link as it is. For admins.")
    async def abuse_report_dismiss(self, info: Info, id: strawberry.ID) -> Payload:
        await reports.dismiss_report(info.context.services, info.context.actor, parse_id(id))
        return Payload()

from dataclasses import replace
from datetime import datetime

import strawberry

from waypost.accounts import sessions
from waypost.accounts.cookie import is_from_us, refresh_token_of, set_refresh_token
from waypost.accounts.sign_in import Challenge
from waypost.core.agents import describe
from waypost.core.text import parse_id
from waypost.db.models import accounts as models
from waypost.graph.accounts.viewer import Viewer
from waypost.graph.common import Payload, doc, id_of, mutation, resolver
from waypost.graph.context import Context, Info


@strawberry.type(description="A session. Its refresh token is set as an HttpOnly cookie.")
class SessionPayload(Payload):
    access_token: str | None = doc("Send it as `Authorization: Bearer TOKEN`.", default=None)
    expires_in: int | None = doc("The seconds until the access token ends.", default=None)
    viewer: Viewer | None = doc("Who is signed in.", default=None)
    challenge: str | None = doc("Given instead when a code is needed: see `sessionVerify`.", default=None)


@strawberry.type(description="A browser or program in which you are signed in.")
class Session:
    id: strawberry.ID = doc("Its id.")
    is_current: bool = doc("Whether it is the one asking.")
    browser: str = doc("Empty if unknown.")
    os: str = doc("Empty if unknown.")
    address: str = doc("The network address that it was last seen at.")
    created_at: datetime = doc("When it signed in.")
    last_seen_at: datetime = doc("When it last renewed its token, which it does every 15 minutes in use.")

    @classmethod
    def of(cls, row: models.Session, current: str | None) -> "Session":
        agent = describe(row.user_agent)
        return cls(
            id=id_of(row),
            is_current=row.public_id == current,
            browser=agent.browser,
            os=agent.os,
            address=row.address,
            created_at=row.created_at,
            last_seen_at=row.refreshed_at,
        )


@strawberry.type
class SessionQueries:
    @resolver("Your sessions, the last seen first.")
    async def sessions(self, info: Info) -> list[Session]:
        actor = info.context.actor
        return [Session.of(row, actor.session_id) for row in await sessions.list_sessions(actor)]


@strawberry.type
class SessionMutations:
    @mutation(
        "Trade the refresh cookie for a new one and a new access token, for this workspace if possible."
    )
    async def session_refresh(self, info: Info, workspace_id: strawberry.ID | None = None) -> SessionPayload:
        context = info.context
        token, wanted = refresh_token_of(context.request), parse_id(workspace_id or "")
        tokens = await sessions.refresh_session(context.services, token, context.caller.address, wanted)
        return await hand_over(context, tokens)

    @mutation("Sign out, which ends both of the session's tokens at once.")
    async def session_delete(self, info: Info) -> Payload:
        context = info.context
        token = refresh_token_of(context.request)
        await sessions.sign_out(context.services, token, context.caller.known)
        if is_from_us(context.request):
            set_refresh_token(context.request, context.response, "")
        return Payload()

    @mutation("End one of your sessions at once.")
    async def session_revoke(self, info: Info, id: strawberry.ID) -> Payload:
        await sessions.revoke_session(info.context.actor, parse_id(id))
        return Payload()

    @mutation("End all of your sessions but this one.")
    async def session_revoke_others(self, info: Info) -> Payload:
        await sessions.revoke_other_sessions(info.context.actor)
        return Payload()


async def hand_over(context: Context, outcome: sessions.Tokens | Challenge) -> SessionPayload:
    if isinstance(outcome, Challenge):
        return SessionPayload(challenge=outcome.token)
    context.caller = replace(context.caller, token=outcome.access, known=outcome.actor)
    if outcome.refresh:
        set_refresh_token(context.request, context.response, outcome.refresh)
    return SessionPayload(
        access_token=outcome.access,
        expires_in=int(sessions.ACCESS_LIFETIME.total_seconds()),
        viewer=await Viewer.of(outcome.actor),
    )

from dataclasses import replace

import strawberry

from waypost.accounts import sessions
from waypost.accounts.setup import complete_setup
from waypost.graph.accounts.viewer import Viewer
from waypost.graph.common import Payload, doc, mutation
from waypost.graph.context import Context, Info

_COOKIE = "waypost_refresh"
_NEW_PASSWORD = "At least 10 characters."


@strawberry.type(description="A session. Its refresh token is set as an HttpOnly cookie.")
class SessionPayload(Payload):
    access_token: str | None = doc("Send it as `Authorization: Bearer TOKEN`.", default=None)
    expires_in: int | None = doc("The seconds until the access token ends.", default=None)
    viewer: Viewer | None = doc("Who is signed in.", default=None)


@strawberry.input(description="The first admin.")
class SetupCompleteInput:
    token: str = doc("From the link that Waypost prints when it starts.")
    email: str = doc("The address to sign in with.")
    password: str = doc(_NEW_PASSWORD)
    time_zone: str | None = doc("The IANA zone of their workspace. UTC unless given.", default=None)


@strawberry.input(description="What a person signs in with.")
class SessionCreateInput:
    email: str = doc("In any letter case.")
    password: str = doc("Their password.")


@strawberry.input(description="A change of password.")
class PasswordChangeInput:
    current_password: str = doc("The password until now.")
    new_password: str = doc(_NEW_PASSWORD)


@strawberry.type
class SessionMutations:
    @mutation("Create the first admin, and sign them in. It works once.")
    async def setup_complete(self, info: Info, input: SetupCompleteInput) -> SessionPayload:
        services = info.context.services
        user = await complete_setup(services, input.token, input.email, input.password, input.time_zone)
        return await _hand_over(info.context, await sessions.start_session(services, user))

    @mutation("Sign in.")
    async def session_create(self, info: Info, input: SessionCreateInput) -> SessionPayload:
        context = info.context
        tokens = await sessions.sign_in(context.services, input.email, input.password, context.caller.address)
        return await _hand_over(context, tokens)

    @mutation("Trade the refresh cookie for a new one and a new access token.")
    async def session_refresh(self, info: Info) -> SessionPayload:
        context = info.context
        tokens = await sessions.refresh_session(context.services, context.request.cookies.get(_COOKIE, ""))
        return await _hand_over(context, tokens)

    @mutation("Sign out, which ends both of the session's tokens at once.")
    async def session_delete(self, info: Info) -> Payload:
        context = info.context
        await sessions.sign_out(
            context.services, context.request.cookies.get(_COOKIE, ""), context.caller.known
        )
        _set_cookie(context, "", 0)
        return Payload()

    @mutation("Change your password. It ends all your sessions, and starts a new one here.")
    async def password_change(self, info: Info, input: PasswordChangeInput) -> SessionPayload:
        context = info.context
        tokens = await sessions.change_password(
            context.services, context.actor, input.current_password, input.new_password
        )
        return await _hand_over(context, tokens)


async def _hand_over(context: Context, tokens: sessions.Tokens) -> SessionPayload:
    context.caller = replace(context.caller, token=tokens.access, known=tokens.actor)
    _set_cookie(context, tokens.refresh, int(sessions.REFRESH_LIFETIME.total_seconds()))
    return SessionPayload(
        access_token=tokens.access,
        expires_in=int(sessions.ACCESS_LIFETIME.total_seconds()),
        viewer=await Viewer.of(tokens.actor),
    )


def _set_cookie(context: Context, value: str, seconds: int) -> None:
    settings = context.services.settings
    context.response.set_cookie(
        _COOKIE,
        value,
        max_age=seconds,
        path=f"{settings.base_path}/graphql",
        secure=context.request.scope["scheme"] == "https" or settings.base_url.startswith("https:"),
        httponly=True,
        samesite="strict",
    )

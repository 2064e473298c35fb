import strawberry

from waypost.accounts import reset, sign_in, sign_up, tokens
from waypost.accounts.cookie import device_of
from waypost.accounts.setup import complete_setup
from waypost.db.models.accounts import User
from waypost.graph.accounts.sessions import SessionPayload, hand_over
from waypost.graph.common import Payload, doc, mutation, resolver
from waypost.graph.context import Context, Info

_NEW_PASSWORD = "At least 10 characters."
_TIME_ZONE = "The IANA zone of their workspace. UTC unless given."


@strawberry.type(description="An OpenID Connect provider.")
class SingleSignOn:
    name: str = doc("What to call it on a button.")
    url: str = doc("Send the browser here to sign in.")


@strawberry.type(description="The ways into this server.")
class SignInOptions:
    sends_mail: bool = doc("Whether it sends invitations and password resets by e-mail.")
    open_sign_up: bool = doc("Whether anyone can make an account with `signUpRequest`.")
    invited_sign_up: bool = doc("Whether an invitation can make an account.")
    single_sign_on: SingleSignOn | None = doc("Its provider, if it has one.")


@strawberry.input(description="The first admin.")
class SetupCompleteInput:
    token: str = doc("From the link that Waypost prints when it starts.")
    email: str = doc("The address to sign in with.")
    password: str = doc(_NEW_PASSWORD)
    time_zone: str | None = doc(_TIME_ZONE, default=None)


@strawberry.input(description="What a person signs in with.")
class SessionCreateInput:
    email: str = doc("In any letter case.")
    password: str = doc("Their password.")


@strawberry.input(description="The second step of signing in.")
class SessionVerifyInput:
    challenge: str = doc("From the first step.")
    code: str = doc("From the authenticator app, or a recovery code.")


@strawberry.input(description="A change of password.")
class PasswordChangeInput:
    current_password: str = doc("The password until now.")
    new_password: str = doc(_NEW_PASSWORD)


@strawberry.input(description="A password, chosen by someone who holds a link.")
class NewPasswordInput:
    token: str = doc("From the link.")
    password: str = doc(_NEW_PASSWORD)


@strawberry.input(description="A new account.")
class SignUpCompleteInput(NewPasswordInput):
    time_zone: str | None = doc(_TIME_ZONE, default=None)


@strawberry.type
class SignInQueries:
    @resolver("The ways into this server.")
    def sign_in_options(self, info: Info) -> SignInOptions:
        settings = info.context.services.settings
        provider = SingleSignOn(name=settings.oidc_name, url=f"{settings.base_url}/-/oidc/start")
        return SignInOptions(
            sends_mail=bool(settings.smtp_url),
            open_sign_up=sign_up.is_open(settings),
            invited_sign_up=settings.sign_up != "closed",
            single_sign_on=provider if settings.oidc_issuer else None,
        )

    @resolver("Why a single sign-on failed, from the `notice` that it came back with.")
    def sign_in_notice(self, info: Info, token: str) -> str | None:
        return (tokens.read(info.context.services, "notice", token) or {}).get("message")


@strawberry.type
class SignInMutations:
    @mutation("Create the first admin, and sign them in. It works once.")
    async def setup_complete(self, info: Info, input: SetupCompleteInput) -> SessionPayload:
        services = info.context.services
        user = await complete_setup(services, input.token, input.email, input.password, input.time_zone)
        return await _welcome(info.context, user)

    @mutation("Sign in.")
    async def session_create(self, info: Info, input: SessionCreateInput) -> SessionPayload:
        context, device = info.context, device_of(info.context.request)
        return await hand_over(
            context, await sign_in.sign_in(context.services, input.email, input.password, device)
        )

    @mutation("Finish signing in to an account that asks for a code.")
    async def session_verify(self, info: Info, input: SessionVerifyInput) -> SessionPayload:
        context, device = info.context, device_of(info.context.request)
        outcome = await sign_in.answer_challenge(context.services, input.challenge, input.code, device)
        return await hand_over(context, outcome)

    @mutation("Change your password. It ends all your sessions, and starts a new one here.")
    async def password_change(self, info: Info, input: PasswordChangeInput) -> SessionPayload:
        context, device = info.context, device_of(info.context.request)
        outcome = await reset.change_password(
            context.services, context.actor, input.current_password, input.new_password, device
        )
        return await hand_over(context, outcome)

    @mutation("Ask for a reset link by e-mail. The answer is the same whether or not there is an account.")
    async def password_reset_request(self, info: Info, email: str) -> Payload:
        await reset.request_reset(info.context.services, email, info.context.caller.address)
        return Payload()

    @mutation("Choose a new password with a reset link. It ends all sessions, and signs you in.")
    async def password_reset(self, info: Info, input: NewPasswordInput) -> SessionPayload:
        context, device = info.context, device_of(info.context.request)
        outcome = await reset.complete_reset(context.services, input.token, input.password, device)
        return await hand_over(context, outcome)

    @mutation("Ask for a sign-up link by e-mail. The answer is the same whether or not there is an account.")
    async def sign_up_request(self, info: Info, email: str) -> Payload:
        await sign_up.request_sign_up(info.context.services, email, info.context.caller.address)
        return Payload()

    @mutation("Make an account with a sign-up link, and sign in.")
    async def sign_up_complete(self, info: Info, input: SignUpCompleteInput) -> SessionPayload:
        context = info.context
        user = await sign_up.complete_sign_up(
            context.services, input.token, input.password, input.time_zone, context.caller.address
        )
        return await _welcome(context, user)

    @mutation("Make an account with an invitation, join its workspace, and sign in.")
    async def invitation_sign_up(self, info: Info, input: NewPasswordInput) -> SessionPayload:
        context = info.context
        user = await sign_up.sign_up_by_invitation(
            context.services, input.token, input.password, context.caller.address
        )
        return await _welcome(context, user)


async def _welcome(context: Context, user: User) -> SessionPayload:
    device = device_of(context.request)
    return await hand_over(context, await sign_in.let_in(context.services, user, device, "new account"))

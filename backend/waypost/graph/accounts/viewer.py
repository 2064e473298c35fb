import strawberry

from waypost.accounts.setup import is_setup_needed
from waypost.accounts.two_factor import recovery_codes_left
from waypost.accounts.users import user_of, workspace_of_actor
from waypost.accounts.workspaces import memberships_of
from waypost.core.actor import Actor, Permission, Role
from waypost.db.models import accounts as models
from waypost.graph.common import doc, id_of, resolver
from waypost.graph.context import Info

strawberry.enum(Role, description="An owner manages the workspace, an editor changes links, a viewer looks.")
strawberry.enum(
    Permission, description="Something that a caller may do. ACCOUNT and ADMIN are never given to an API key."
)


@strawberry.type(description="A set of links, and the people who share them.")
class Workspace:
    id: strawberry.ID = doc("Its id.")
    name: str = doc("Its name.")
    time_zone: str = doc("The IANA zone that its days and hours are counted in.")

    @classmethod
    def of(cls, row: models.Workspace) -> "Workspace":
        return cls(id=id_of(row), name=row.name, time_zone=row.time_zone)


@strawberry.type(description="Your place in a workspace.")
class Membership:
    workspace: Workspace = doc("The workspace.")
    role: Role = doc("Your role there.")


@strawberry.type(description="How you sign in.")
class SignInMethods:
    password: bool = doc("Whether you have a password.")
    single_sign_on: bool = doc("Whether your account is joined to one at the OpenID provider.")
    two_factor: bool = doc("Whether signing in also asks for a code.")
    recovery_codes_left: int = doc("How many recovery codes are unused.")


@strawberry.type(description="Whoever is asking.")
class Viewer:
    actor: strawberry.Private[Actor]
    id: strawberry.ID = doc("The user's id.")
    email: str = doc("The address that they sign in with.")
    is_admin: bool = doc("Whether they administer this server.")
    role: Role = doc("Their role in this workspace.")
    permissions: list[Permission] = doc("What this session or key may do.")

    @classmethod
    async def of(cls, actor: Actor) -> "Viewer":
        user = await user_of(actor)
        permissions = [permission for permission in Permission if permission in actor.permissions]
        return cls(
            actor=actor,
            id=id_of(user),
            email=user.email,
            is_admin=user.is_admin,
            role=actor.role,
            permissions=permissions,
        )

    @resolver("The workspace that this session or key acts in.")
    async def workspace(self) -> Workspace:
        return Workspace.of(await workspace_of_actor(self.actor))

    @resolver("All of your workspaces, in the order you joined them. Not for API keys.")
    async def memberships(self) -> list[Membership]:
        rows = await memberships_of(self.actor)
        return [Membership(workspace=Workspace.of(row.workspace), role=row.role) for row in rows]

    @resolver("How you sign in. Not for API keys.")
    async def sign_in_methods(self) -> SignInMethods:
        left, user = await recovery_codes_left(self.actor), await user_of(self.actor)
        return SignInMethods(
            password=bool(user.password_hash),
            single_sign_on=bool(user.oidc_subject),
            two_factor=bool(user.totp_secret),
            recovery_codes_left=left,
        )


@strawberry.type
class ViewerQueries:
    @resolver("Whoever is asking, or null if no token was sent.")
    async def viewer(self, info: Info) -> Viewer | None:
        return await Viewer.of(info.context.actor) if info.context.caller.token else None

    @resolver("Whether this server still waits for its first admin.")
    async def setup_needed(self) -> bool:
        return await is_setup_needed()

import strawberry

from waypost.accounts.setup import is_setup_needed
from waypost.accounts.users import user_of, workspace_of_actor
from waypost.core.actor import Actor
from waypost.graph.common import doc, resolver
from waypost.graph.context import Info


@strawberry.type(description="A set of links, and the people who share them.")
class Workspace:
    id: strawberry.ID = doc("Its id.")
    name: str = doc("Its name.")
    time_zone: str = doc("The IANA zone that its days and hours are counted in.")


@strawberry.type(description="Whoever is asking.")
class Viewer:
    actor: strawberry.Private[Actor]
    id: strawberry.ID = doc("The user's id.")
    email: str = doc("The address that they sign in with.")
    is_admin: bool = doc("Whether they administer this server.")

    @classmethod
    async def of(cls, actor: Actor) -> "Viewer":
        user = await user_of(actor)
        return cls(actor=actor, id=strawberry.ID(str(user.id)), email=user.email, is_admin=user.is_admin)

    @resolver("The workspace that this session or key acts in.")
    async def workspace(self) -> Workspace:
        row = await workspace_of_actor(self.actor)
        return Workspace(id=strawberry.ID(str(row.id)), name=row.name, time_zone=row.time_zone)


@strawberry.type
class ViewerQueries:
    @resolver("Whoever is asking, or null if no token was sent.")
    async def viewer(self, info: Info) -> Viewer | None:
        return await Viewer.of(info.context.actor) if info.context.caller.token else None

    @resolver("Whether this server still waits for its first admin.")
    async def setup_needed(self) -> bool:
        return await is_setup_needed()

"""Who is asking, and what they may do."""

from dataclasses import dataclass
from enum import Enum

from waypost.core.errors import ErrorCode, Refusal


class Permission(Enum):
    """Each value completes the sentence "You may not …"."""

    LINKS_READ = "see links"
    LINKS_WRITE = "change links"
    ANALYTICS_READ = "see analytics"
    WORKSPACE_MANAGE = "manage the workspace"
    ACCOUNT = "manage accounts"
    ADMIN = "administer this server"


class Role(Enum):
    OWNER = "owner"
    EDITOR = "editor"
    VIEWER = "viewer"


# These are also the scopes that an API key can have.
WORKSPACE_PERMISSIONS = frozenset(Permission) - {Permission.ACCOUNT, Permission.ADMIN}

ROLE_PERMISSIONS = {
    Role.OWNER: WORKSPACE_PERMISSIONS,
    Role.EDITOR: WORKSPACE_PERMISSIONS - {Permission.WORKSPACE_MANAGE},
    Role.VIEWER: frozenset({Permission.LINKS_READ, Permission.ANALYTICS_READ}),
}


@dataclass(frozen=True, slots=True)
class Actor:
    user_id: int
    workspace_id: int
    permissions: frozenset[Permission]
    session_id: str | None = None
    role: Role = Role.OWNER
    # Where the request came from, for the audit log. Empty on the command line.
    address: str = ""

    def require(self, permission: Permission) -> None:
        if permission in self.permissions:
            return
        if permission in WORKSPACE_PERMISSIONS - ROLE_PERMISSIONS[self.role]:
            how = f" as {'an' if self.role is Role.EDITOR else 'a'} {self.role.value}"
        else:
            how = "" if self.session_id else " with this API key"
        raise Refusal(ErrorCode.FORBIDDEN, f"You may not {permission.value}{how}.")

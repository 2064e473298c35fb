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
    ACCOUNT = "manage the account"
    ADMIN = "administer this server"


WORKSPACE_PERMISSIONS = frozenset(Permission) - {Permission.ACCOUNT, Permission.ADMIN}


@dataclass(frozen=True, slots=True)
class Actor:
    user_id: int
    workspace_id: int
    permissions: frozenset[Permission]
    session_id: str | None = None

    def require(self, permission: Permission) -> None:
        if permission not in self.permissions:
            how = "" if self.session_id else " with this API key"
            raise Refusal(ErrorCode.FORBIDDEN, f"You may not {permission.value}{how}.")

import sys
from datetime import timedelta
from typing import TYPE_CHECKING, Annotated

import typer

from waypost.core.actor import WORKSPACE_PERMISSIONS, Permission
from waypost.core.instants import utc_now

if TYPE_CHECKING:
    from waypost.services import Services

commands = typer.Typer()
users = typer.Typer(help="Manage users.", no_args_is_help=True)
keys = typer.Typer(help="Manage API keys.", no_args_is_help=True)
commands.add_typer(users, name="user")
commands.add_typer(keys, name="key")

_SCOPES = sorted(permission.name for permission in WORKSPACE_PERMISSIONS)

PasswordStdin = Annotated[
    bool, typer.Option("--password-stdin", help="Read the password from standard input instead of asking.")
]


@users.command("create")
def create_user(
    email: str,
    admin: Annotated[bool, typer.Option("--admin", help="Let them administer this server.")] = False,
    password_stdin: PasswordStdin = False,
) -> None:
    """Create a user with a workspace of their own."""
    from waypost.accounts.users import create_user
    from waypost.node.command import run

    password = _read_password(password_stdin)
    user = run(lambda services: create_user(services, email, password, is_admin=admin))
    typer.echo(f"Created {'the admin' if admin else 'the user'} {user.email}.")


@users.command("reset-password")
def reset_password(email: str, password_stdin: PasswordStdin = False) -> None:
    """Give a user a new password, and end their sessions."""
    from waypost.accounts.reset import set_password
    from waypost.node.command import run

    password = _read_password(password_stdin)
    run(lambda services: set_password(services, email, password))
    typer.echo(f"Changed the password of {email}, and ended their sessions.")


@users.command("reset-two-factor")
def reset_two_factor(email: str) -> None:
    """Turn two-factor sign-in off for a user who has lost their app and recovery codes."""
    from waypost.accounts.two_factor import remove_second_factor
    from waypost.accounts.users import user_called
    from waypost.node.command import run

    async def reset(services: "Services") -> None:
        await remove_second_factor(None, await user_called(email))

    run(reset)
    typer.echo(f"Two-factor sign-in is off for {email}.")


@keys.command("create")
def create_key(
    email: str,
    name: Annotated[str, typer.Option(help="What the key is for.")] = "Command line",
    scope: Annotated[
        list[str] | None, typer.Option(help=f"Limit it to {', '.join(_SCOPES)}. Repeat it for several.")
    ] = None,
    days: Annotated[
        int | None, typer.Option(min=1, max=36500, help="Let it expire after so many days.")
    ] = None,
) -> None:
    """Print a new API key for a user's first workspace."""
    from waypost.accounts.keys import create_key
    from waypost.accounts.users import act_as
    from waypost.node.command import run

    if unknown := [name for name in scope or () if name.upper() not in _SCOPES]:
        raise typer.BadParameter(f"{unknown[0]} is not one of {', '.join(_SCOPES)}.", param_hint="--scope")
    scopes = [Permission[name.upper()] for name in scope] if scope else None
    expires_at = utc_now() + timedelta(days=days) if days else None

    async def create(services: "Services") -> str:
        return (await create_key(await act_as(email), name, scopes, expires_at))[1]

    typer.echo(run(create))


def _read_password(from_stdin: bool) -> str:
    if from_stdin:
        return sys.stdin.readline().rstrip("\r\n")
    return str(typer.prompt("Password", hide_input=True, confirmation_prompt=True))

import sys
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from waypost.services import Services

commands = typer.Typer()
users = typer.Typer(help="Manage users.", no_args_is_help=True)
keys = typer.Typer(help="Manage API keys.", no_args_is_help=True)
commands.add_typer(users, name="user")
commands.add_typer(keys, name="key")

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


@keys.command("create")
def create_key(
    email: str, name: Annotated[str, typer.Option(help="What the key is for.")] = "Command line"
) -> None:
    """Print a new API key for a user's first workspace."""
    from waypost.accounts.keys import create_key
    from waypost.accounts.users import act_as
    from waypost.node.command import run

    async def create(services: "Services") -> str:
        return (await create_key(await act_as(email), name))[1]

    typer.echo(run(create))


def _read_password(from_stdin: bool) -> str:
    if from_stdin:
        return sys.stdin.readline().rstrip("\r\n")
    return str(typer.prompt("Password", hide_input=True, confirmation_prompt=True))

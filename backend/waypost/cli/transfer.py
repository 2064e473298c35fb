import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

if TYPE_CHECKING:
    from waypost.services import Services

commands = typer.Typer()

User = Annotated[str, typer.Option(metavar="EMAIL", help="The user whose first workspace to use.")]


@commands.command("import")
def import_links(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False)],
    user: User,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only report what would happen.")] = False,
    column: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=MEANING", help="Say what a column holds, as in Ziel=destination or 3=ignore."
        ),
    ] = None,
    date_order: Annotated[
        Literal["day-first", "month-first"] | None,
        typer.Option(help="How to read a date such as 01/02/2025."),
    ] = None,
    time_zone: Annotated[str, typer.Option(help="The zone of times that name none.")] = "UTC",
    refused: Annotated[
        Path | None, typer.Option(dir_okay=False, help="Write the refused rows to this CSV file.")
    ] = None,
) -> None:
    """Import links from another shortener's export, a spreadsheet or a list of URLs."""
    from waypost.node.command import run
    from waypost.node.importing import import_file, read_choices

    choices = read_choices(column or [], date_order, time_zone)
    report = run(lambda services: import_file(services, user, file, choices, dry_run, refused))
    raise typer.Exit(1 if report.refused else 0)


@commands.command()
def export(
    user: User,
    form: Annotated[Literal["csv", "json"], typer.Option("--format", help="Both hold everything.")] = "csv",
) -> None:
    """Write the workspace's links to standard output."""
    from waypost.accounts.users import act_as
    from waypost.node.command import run
    from waypost.transfer.export import Format, export_links

    async def write(services: "Services") -> None:
        async for text in export_links(services, await act_as(user), Format(form)):
            sys.stdout.buffer.write(text.encode())

    run(write)


@commands.command()
def move_to_postgres() -> None:
    """Copy the stopped SQLite installation, analytics included, to WAYPOST_DATABASE_URL."""
    import asyncio

    from waypost.node import move
    from waypost.node.progress import progress_bar
    from waypost.settings import load_settings

    with progress_bar("Recording waiting clicks") as show:
        counts = asyncio.run(move.move_to_postgres(load_settings(), show))
    for table, count in sorted(counts.items()):
        if count:
            typer.echo(f"{count:>14,}  {table}")
    typer.echo("Both databases hold these rows. Start Waypost with WAYPOST_DATABASE_URL set from now on.")

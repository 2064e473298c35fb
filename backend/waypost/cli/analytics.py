from typing import TYPE_CHECKING

import typer

if TYPE_CHECKING:
    from waypost.services import Services

commands = typer.Typer()
rollups = typer.Typer(help="Check the sums that reports read against the raw clicks.", no_args_is_help=True)
commands.add_typer(rollups, name="rollups")


@rollups.command()
def check() -> None:
    """Compare rollups and links' counts with the raw clicks. Exits 1 if any differ."""
    if _audit(mend=False):
        typer.echo("Mend them with `waypost rollups rebuild`.")
        raise typer.Exit(1)


@rollups.command()
def rebuild() -> None:
    """Rebuild rollups for the days that raw clicks cover, and then links' counts."""
    _audit(mend=True)


def _audit(*, mend: bool) -> int:
    from waypost.clicks.audit import audit_counts, audit_days
    from waypost.node.command import run

    verb = "mended" if mend else "wrong"

    async def audit(services: "Services") -> int:
        days = wrong = 0
        async for checked in audit_days(mend=mend):
            days, wrong = days + 1, wrong + checked.wrong_rollups
            if checked.wrong_rollups:
                typer.echo(
                    f"Workspace {checked.workspace_id}, {checked.day}: {checked.wrong_rollups:,} {verb}"
                )
        counts = await audit_counts(mend=mend)
        typer.echo(f"Days checked: {days:,}. Rollups {verb}: {wrong:,}. Links' counts {verb}: {counts:,}.")
        return wrong + counts

    return run(audit)

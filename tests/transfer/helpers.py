import json
from contextlib import aclosing
from pathlib import Path
from tempfile import TemporaryDirectory

from waypost.db.models.clicks import LinkCount
from waypost.db.models.links import Alias, Link
from waypost.links.domain_admin import add_domain as add_as_admin
from waypost.transfer.importer import Importer, open_file
from waypost.transfer.layout import Choices
from waypost.transfer.rows import RowReader

SAMPLES = Path(__file__).with_name("samples")
EXPECTED = {
    name: file["links"]
    for name, file in json.loads((SAMPLES / "expected.json").read_bytes())["files"].items()
}


def saved(folder, content):
    if isinstance(content, Path):
        return content
    path = Path(folder, "file")
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def read(content, **choices):
    """A file's layout and what each row says, or its fault, with no database."""
    with TemporaryDirectory() as folder:
        file = open_file(saved(folder, content), Path(folder), Choices(**choices))
        if file.layout.question:
            return file.layout, []
        reader = RowReader(file.layout, file.choices, "")
        return file.layout, [row.fault or reader.read(row.cells) for row in file.table.rows()]


def said(content, **choices):
    return read(content, **choices)[1]


async def run_import(user, content, *, dry_run=False, stop_after=None, **choices):
    """The report, and each refused row. `stop_after` is a number of batches."""

    async def run():
        with TemporaryDirectory() as folder:
            file = open_file(saved(folder, content), Path(folder), Choices(**choices))
            importer, refused, done = Importer(user.site.services, user.actor, file, dry_run=dry_run), [], 0
            async with aclosing(importer.run()) as batches:
                async for batch in batches:
                    refused += batch
                    if (done := done + 1) == stop_after:
                        break
            return importer.report, refused

    return await user.site.run(run())


async def stored_links(user):
    """Each with its counts and aliases, oldest first."""

    async def load():
        links = await Link.filter(workspace_id=user.actor.workspace_id).order_by("id")
        counts = {count.link_id: count for count in await LinkCount.all()}
        aliases = await Alias.all().order_by("id")
        for link in links:
            link.clicks, link.bot_clicks = counts[link.id].clicks, counts[link.id].bot_clicks
            link.aliases = [alias.slug for alias in aliases if alias.link_id == link.id]
        return links

    return await user.site.run(load())


async def add_domain(user, host):
    await user.site.run(add_as_admin(user.site.services, None, host, [user.actor.workspace_id]))

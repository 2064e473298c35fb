import strawberry

from waypost.core.text import parse_id
from waypost.graph.common import BigInt, Payload, doc, mutation, resolver
from waypost.graph.context import Info
from waypost.graph.transfer.types import Import, ImportDetail
from waypost.transfer import uploads
from waypost.transfer.dates import DateOrder
from waypost.transfer.layout import Choices
from waypost.transfer.meanings import Meaning


@strawberry.type(description="An import that was begun or changed.")
class ImportPayload(Payload):
    import_: ImportDetail | None = doc("The import.", name="import", default=None)


@strawberry.input(description="A file that is about to be uploaded.")
class ImportCreateInput:
    file_name: str = doc("Its name, to know it by.")
    size: BigInt = doc("Its size in bytes.")


@strawberry.input(description="What one column holds.")
class ImportColumnInput:
    column: str = doc("Its header, or its number counting from 1.")
    meaning: Meaning | None = doc("Null leaves it out.", default=None)


@strawberry.input(description="Corrections to how a file is read. They replace any earlier ones.")
class ImportConfigureInput:
    columns: list[ImportColumnInput] | None = doc("Other columns are read as detected.", default=None)
    date_order: DateOrder | None = doc("Needed when the dates could be read either way.", default=None)
    time_zone: str | None = doc("The zone of times that name none. UTC if left out.", default=None)


@strawberry.type
class ImportQueries:
    @resolver("The workspace's latest imports, newest first.")
    async def imports(self, info: Info) -> list[Import]:
        return [Import.of(row) for row in await uploads.list_imports(info.context.actor)]

    @strawberry.field(name="import", description="One import.")  # type: ignore[untyped-decorator]
    async def import_(self, info: Info, id: strawberry.ID) -> ImportDetail | None:
        row = await uploads.find_import(info.context.actor, parse_id(id))
        return ImportDetail.of(row) if row else None


@strawberry.type
class ImportMutations:
    @mutation("Begin an import. Once its parts are uploaded, it is checked in a dry run.")
    async def import_create(self, info: Info, input: ImportCreateInput) -> ImportPayload:
        row = await uploads.create_import(info.context.actor, input.file_name, input.size)
        return ImportPayload(import_=ImportDetail.of(row))

    @mutation("Correct how the file is read, and check it again.")
    async def import_configure(
        self, info: Info, id: strawberry.ID, input: ImportConfigureInput
    ) -> ImportPayload:
        columns = tuple((each.column, each.meaning) for each in input.columns or ())
        choices = Choices(columns, input.date_order, input.time_zone or "UTC")
        row = await uploads.configure_import(info.context.actor, parse_id(id), choices)
        return ImportPayload(import_=ImportDetail.of(row))

    @mutation("Add the file's links, in the background.")
    async def import_start(self, info: Info, id: strawberry.ID) -> ImportPayload:
        return ImportPayload(
            import_=ImportDetail.of(await uploads.start_import(info.context.actor, parse_id(id)))
        )

    @mutation("Stop an import and drop its file. Links that it has added stay.")
    async def import_cancel(self, info: Info, id: strawberry.ID) -> ImportPayload:
        return ImportPayload(
            import_=ImportDetail.of(await uploads.cancel_import(info.context.actor, parse_id(id)))
        )

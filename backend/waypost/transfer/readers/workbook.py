"""XLSX workbooks."""

import re
import zipfile
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from waypost.transfer.readers.header import HEAD_ROWS, data_rows, find_header
from waypost.transfer.readers.table import Row, Table, too_large, unreadable

# A sheet is held in memory as one rectangle, empty cells included.
MAX_UNPACKED_BYTES = 128 * 2**20
MAX_CELLS = 5_000_000

_CELL = re.compile(rb"""\br=["']([A-Za-z]{1,9})(\d{1,12})["']""")


def is_workbook(archive: zipfile.ZipFile) -> bool:
    return "xl/workbook.xml" in archive.namelist()


def check_size(archive: zipfile.ZipFile) -> None:
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise too_large("Unpacked, the workbook", MAX_UNPACKED_BYTES)
    for member in archive.infolist():
        # Reading it also proves the size that it declares.
        width = height = 0
        with archive.open(member) as part:
            while block := part.read(2**22):
                if cells := _CELL.findall(block):
                    width = max(width, *map(_column_number, {letters for letters, _ in cells}))
                    height = max(height, *(int(digits) for _, digits in cells))
        if width * height > MAX_CELLS:
            raise unreadable(f"A sheet spans more than {MAX_CELLS:,} cells, the limit. Save it as CSV.")


def read_workbook(path: Path) -> Table:
    """Reads the sheet that looks most like a table of links."""
    try:
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as workbook:
            open_sheet = partial(workbook.get_sheet_by_name, load_merged_cells=False)
            headers = {
                name: find_header(list(islice(_rows(open_sheet(name)), HEAD_ROWS)))
                for name in workbook.sheet_names
            }
            name = max(headers, key=lambda name: (headers[name].known, len(headers[name].columns)))
            sheet = open_sheet(name)
    except (CalamineError, ValueError) as error:
        raise unreadable(f"The workbook is damaged: {error}.") from None
    others = any(header.columns for other, header in headers.items() if other != name)
    notes = [f"Only the sheet “{name}” was read."] if others else []
    return Table(headers[name].columns, lambda: data_rows(_rows(sheet), headers[name]), "row", notes=notes)


def _rows(sheet: CalamineSheet) -> Iterator[Row]:
    if sheet.start is not None:
        for number, cells in enumerate(sheet.iter_rows(), 1):
            yield Row(number, cells)


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**power for power, letter in enumerate(letters.upper()[::-1]))

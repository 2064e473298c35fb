"""Drawing QR codes, and refusing those that would not scan."""

import re
from base64 import b64encode
from io import BytesIO
from itertools import groupby

import qrcode
from PIL import Image
from qrcode.exceptions import DataOverflowError

from waypost.core.errors import ErrorCode, Refusal
from waypost.core.pictures import as_png
from waypost.core.qr_design import QrDesign, QrFormat

MAX_SIZE = 4096
MIN_CONTRAST = 4.5
# Of the code's width. The strongest error correction makes up for several times the area that this hides.
_LOGO_SHARE = 0.26
_QUIET_ZONE = 4
_FEWEST_PIXELS_A_MODULE = 3

Grid = list[list[bool]]


def draw_qr(text: str, design: QrDesign, logo: bytes | None = None) -> bytes:
    """`logo` comes from `core.pictures.redraw`."""
    dark, light = _colour(design.foreground, "foreground"), _colour(design.background, "background")
    _check_contrast(dark, light)
    grid = _grid(text, has_logo=logo is not None)
    smallest = len(grid) * _FEWEST_PIXELS_A_MODULE
    if not smallest <= design.size <= MAX_SIZE:
        message = f"To scan well, this code needs a size from {smallest} to {MAX_SIZE:,} pixels."
        raise Refusal(ErrorCode.INVALID, message, "size")
    hole = _clear_middle(grid) if logo else 0
    draw = _png if design.format is QrFormat.PNG else _svg
    return draw(grid, design.size, dark, light, logo, hole)


def _grid(text: str, *, has_logo: bool) -> Grid:
    level = qrcode.ERROR_CORRECT_H if has_logo else qrcode.ERROR_CORRECT_M
    code = qrcode.QRCode(error_correction=level, border=_QUIET_ZONE)
    code.add_data(text)
    try:
        return [list(row) for row in code.get_matrix()]
    except (DataOverflowError, ValueError):
        message = f"This short URL is too long for a QR code{' with a logo' if has_logo else ''}."
        raise Refusal(ErrorCode.TOO_LONG, message, "logoId" if has_logo else None) from None


def _clear_middle(grid: Grid) -> int:
    """Gives the side of the cleared square, in modules."""
    side = (int((len(grid) - 2 * _QUIET_ZONE) * _LOGO_SHARE) - 1) | 1
    start = (len(grid) - side) // 2
    for row in grid[start : start + side]:
        row[start : start + side] = [False] * side
    return side


def _png(grid: Grid, size: int, dark: str, light: str, logo: bytes | None, hole: int) -> bytes:
    # Whole pixels for each module keep the edges sharp. What is left over widens the margin.
    scale = size // len(grid)
    side = scale * len(grid)
    modules = Image.frombytes("P", (len(grid), len(grid)), b"".join(map(bytes, grid)))
    image = Image.new("P", (size, size))
    image.putpalette(bytes.fromhex(light[1:] + dark[1:]))
    image.paste(modules.resize((side, side), Image.Resampling.NEAREST), ((size - side) // 2,) * 2)
    if logo:
        room = (hole - 1) * scale
        mark = Image.open(BytesIO(logo))
        ratio = room / max(mark.size)
        fitted = mark.resize((max(1, round(mark.width * ratio)), max(1, round(mark.height * ratio))))
        image = image.convert("RGB")
        image.paste(fitted, ((size - fitted.width) // 2, (size - fitted.height) // 2), fitted)
    return as_png(image)


def _svg(grid: Grid, size: int, dark: str, light: str, logo: bytes | None, hole: int) -> bytes:
    side, runs = len(grid), []
    for y, row in enumerate(grid):
        x = 0
        for is_dark, modules in groupby(row):
            length = len(list(modules))
            if is_dark:
                runs.append(f"M{x} {y}h{length}v1h-{length}z")
            x += length
    mark = ""
    if logo:
        corner, source = (side - hole + 1) / 2, f"data:image/png;base64,{b64encode(logo).decode()}"
        mark = (
            f'<image x="{corner}" y="{corner}" width="{hole - 1}" height="{hole - 1}" xlink:href="{source}"/>'
        )
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'width="{size}" height="{size}" viewBox="0 0 {side} {side}">'
        f'<rect width="{side}" height="{side}" fill="{light}"/>'
        f'<path fill="{dark}" shape-rendering="crispEdges" d="{"".join(runs)}"/>{mark}</svg>'
    ).encode()


def _colour(text: str, field: str) -> str:
    digits = text.strip().removeprefix("#").lower()
    if not re.fullmatch("[0-9a-f]{3}|[0-9a-f]{6}", digits):
        raise Refusal(ErrorCode.INVALID, "Give a colour in hexadecimal, such as #0f766e.", field)
    return "#" + (digits if len(digits) == 6 else "".join(digit * 2 for digit in digits))


def _check_contrast(dark: str, light: str) -> None:
    contrast = (_luminance(light) + 0.05) / (_luminance(dark) + 0.05)
    if contrast < 1:
        message = "Many scanners cannot read a light code on a dark ground. Swap the colours."
        raise Refusal(ErrorCode.INVALID, message, "foreground")
    if contrast < MIN_CONTRAST:
        message = (
            f"The colours are too alike to scan: their contrast is {contrast:.1f}, below {MIN_CONTRAST}."
        )
        raise Refusal(ErrorCode.INVALID, message, "foreground")


def _luminance(colour: str) -> float:
    """As WCAG defines it."""
    parts = [value / 255 for value in bytes.fromhex(colour[1:])]
    red, green, blue = (
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)

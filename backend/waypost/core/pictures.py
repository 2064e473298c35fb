"""Making a picture from outside safe to keep and to show."""

from io import BytesIO

from PIL import Image, ImageOps

from waypost.core.errors import ErrorCode, Refusal

MAX_BYTES = 2 * 2**20
MAX_PIXELS = 4096 * 4096
_SIDE = 512


def redraw(file: bytes, field: str = "image") -> bytes:
    """A small PNG of the file's pixels, and nothing else of it."""
    if len(file) > MAX_BYTES:
        raise Refusal(ErrorCode.TOO_LONG, f"A picture has at most {MAX_BYTES // 2**20} MB.", field)
    too_large = Refusal(ErrorCode.TOO_LONG, "A picture has at most 4,096 × 4,096 pixels.", field)
    try:
        with Image.open(BytesIO(file), formats=("PNG", "JPEG", "WEBP", "GIF")) as opened:
            if opened.width * opened.height > MAX_PIXELS:
                raise too_large
            image = ImageOps.exif_transpose(opened).convert("RGBA")
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise too_large from None
    except (OSError, ValueError, SyntaxError):
        raise Refusal(ErrorCode.INVALID, "The picture must be a PNG, JPEG, WebP or GIF.", field) from None
    image.thumbnail((_SIDE, _SIDE))
    image.info.clear()
    return as_png(image)


def as_png(image: Image.Image) -> bytes:
    file = BytesIO()
    image.save(file, "PNG")
    return file.getvalue()

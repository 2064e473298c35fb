"""How a QR code is to look. Apart from the drawing, whose libraries most processes never need to load."""

from dataclasses import dataclass
from enum import Enum


class QrFormat(Enum):
    PNG = "image/png"
    SVG = "image/svg+xml"


@dataclass(frozen=True)
class QrDesign:
    format: QrFormat = QrFormat.PNG
    size: int = 1024
    foreground: str = "#000000"
    background: str = "#ffffff"

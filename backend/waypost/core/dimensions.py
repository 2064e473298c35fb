"""What clicks can be broken down and filtered by."""

from enum import Enum

UNKNOWN = "(unknown)"
OTHER = "(other)"
QR, DIRECT_LINK = "qr", "link"


class Dimension(Enum):
    """Each value is a column of the raw clicks."""

    LINK = "link_id"
    COUNTRY = "country"
    REGION = "region"
    CITY = "city"
    DEVICE = "device"
    OS = "os"
    BROWSER = "browser"
    LANGUAGE = "language"
    REFERRER = "referrer"
    UTM_SOURCE = "utm_source"
    UTM_MEDIUM = "utm_medium"
    UTM_CAMPAIGN = "utm_campaign"
    CHANNEL = "channel"
    ROUTE = "route"
    BOT = "bot"
    BOT_REASON = "bot_reason"


# Those whose values are text. A dimension's place here is stored, so the order is fixed.
TEXTUAL = tuple(Dimension)[1:]
OF_BOTS = (Dimension.BOT, Dimension.BOT_REASON)

# A value is stored as a key: its number in the click_values table, above five bits for its dimension.
# Number 0 stands for OTHER. An unknown value has no key.
CODES = {dimension: code for code, dimension in enumerate(TEXTUAL, 1)}
KEY_STEP = 32


def value_for_none(dimension: Dimension) -> str:
    return DIRECT_LINK if dimension is Dimension.CHANNEL else UNKNOWN

"""What a column can mean, and the names that people and products give to each meaning."""

import re
from enum import Enum
from unicodedata import normalize


class Meaning(Enum):
    DESTINATION = "destination"
    SLUG = "slug"
    SHORT_URL = "short_url"
    CUSTOM_URLS = "custom_urls"
    OTHER_ALIASES = "other_aliases"
    DOMAIN = "domain"
    TITLE = "title"
    NOTES = "notes"
    TAGS = "tags"
    CREATED_AT = "created_at"
    STARTS_AT = "starts_at"
    EXPIRES_AT = "expires_at"
    CLICKS = "clicks"
    MAX_CLICKS = "max_clicks"
    PASSWORD = "password"
    PROTECTED = "protected"
    STATUS = "status"
    ACTIVE = "active"
    PAUSED = "paused"
    ARCHIVED = "archived"
    BANNED = "banned"
    DELETED = "deleted"
    SETTINGS = "settings"


DATES = (Meaning.CREATED_AT, Meaning.STARTS_AT, Meaning.EXPIRES_AT)

# Where the link leads, unless another column says that: then it is the short link.
EITHER_END = ("url", "link", "urls", "links", "address")

# The two columns that a file of refused rows begins with.
_ABOUT_REFUSALS = ("refused", "reasonforrefusal")

# As `plain_name` spells them. Where two columns have one meaning, the earlier name wins.
_NAMES = {
    Meaning.DESTINATION: "destination destinationurl longurl originalurl targeturl target longlink "
    "originallink destinationlink fullurl redirectto redirecturl redirectsto landingpage website to",
    Meaning.SLUG: "slug alias customalias customslug shortcode keyword backhalf custombackhalf slashtag "
    "shortname key path code",
    Meaning.SHORT_URL: "shorturl shortlink bitlink shortenedurl shortenedlink short from",
    Meaning.CUSTOM_URLS: "customlink customlinks custombitlink custombitlinks customurl",
    Meaning.OTHER_ALIASES: "otheraliases aliases",
    Meaning.DOMAIN: "domain shortdomain",
    Meaning.TITLE: "title linktitle pagetitle name linkname",
    Meaning.NOTES: "notes note comment comments description",
    Meaning.TAGS: "tags tag labels label category categories",
    Meaning.CREATED_AT: "createdat datecreated created createdon createddate creationdate creationtime "
    "dateadded timestamp date",
    Meaning.STARTS_AT: "startsat validsince validfrom startdate starts",
    Meaning.EXPIRES_AT: "expiresat expires expireson expiry expirydate expiration expirationdate "
    "expireat expirein validuntil enddate",
    Meaning.CLICKS: "clicks totalclicks clickcount visits totalvisits visitcount visitscount hits "
    "engagements totalengagements userclicks",
    Meaning.MAX_CLICKS: "maxclicks maxvisits clicklimit clickslimit",
    Meaning.PASSWORD: "passwordhash password passcode",
    Meaning.PROTECTED: "protected haspassword passwordprotected",
    Meaning.STATUS: "status",
    Meaning.ACTIVE: "active isactive enabled",
    Meaning.PAUSED: "paused disabled inactive disabledat",
    Meaning.ARCHIVED: "archived isarchived archivedat hidden",
    Meaning.BANNED: "banned isbanned bannedat blocked",
    Meaning.DELETED: "deleted isdeleted deletedat",
    Meaning.SETTINGS: "waypostsettings",
}
COMMON_NAMES = {name: meaning for meaning, names in _NAMES.items() for name in names.split()}


def plain_name(header: str) -> str:
    """ "Date created (UTC)", "date_created" and "dateCreated" are one name."""
    name = re.sub(r"\([^()]*\)|[\W_]", "", normalize("NFKC", header[:200]).casefold())
    # Bitly's goes on with the period that it covers.
    return "engagements" if name.startswith("engagements") else name


def is_known_name(header: str) -> bool:
    name = plain_name(header)
    return name in COMMON_NAMES or name in EITHER_END or name.startswith(_ABOUT_REFUSALS)

"""Settings, from WAYPOST_* environment variables or a .env file. docs/settings.md describes each."""

import re
from functools import cached_property
from ipaddress import ip_network
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

from ada_url import URL
from platformdirs import user_data_path
from pydantic import (
    BeforeValidator,
    Field,
    FilePath,
    IPvAnyNetwork,
    ValidationError,
    field_validator,
    model_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from waypost.core.codes import CodeStrategy
from waypost.core.destination import NEVER_ALLOWED_SCHEMES
from waypost.core.errors import StartupError
from waypost.core.hosts import is_loopback_host

_LOOPBACK = [ip_network("127.0.0.0/8"), ip_network("::1")]
_SECRETS_FOLDER = Path("/run/secrets")


def _split_commas(value: Any) -> Any:
    return value.replace(",", " ").split() if isinstance(value, str) else value


_CommaSeparated = BeforeValidator(_split_commas)


def is_secure_url(text: str) -> bool:
    """Whether what is sent there is safe from eavesdroppers."""
    url = URL(text) if URL.can_parse(text) else None
    return bool(
        url and (url.protocol == "https:" or (url.protocol == "http:" and is_loopback_host(url.hostname)))
    )


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="WAYPOST_", env_file=".env", env_ignore_empty=True, extra="ignore", frozen=True
    )

    data_dir: Path = Field(default_factory=lambda: user_data_path("waypost"))
    base_url: str = "http://127.0.0.1:8000"
    database_url: str | None = Field(default=None, repr=False)
    replica_url: str | None = Field(default=None, repr=False)
    redis_url: str | None = Field(default=None, repr=False)
    secret_key: str | None = Field(default=None, min_length=16, repr=False)
    trusted_proxies: Annotated[list[IPvAnyNetwork], NoDecode, _CommaSeparated] = _LOOPBACK
    rate_limits: bool = True

    sign_up: Literal["closed", "invitation", "open"] = "invitation"
    smtp_url: str | None = Field(default=None, repr=False)
    mail_from: str | None = None
    oidc_issuer: str | None = None
    oidc_client_id: str | None = None
    oidc_client_secret: str | None = Field(default=None, repr=False)
    oidc_name: str = "single sign-on"
    oidc_sign_up: bool = False

    codes: CodeStrategy = CodeStrategy.RANDOM
    extra_schemes: Annotated[frozenset[str], NoDecode, _CommaSeparated] = frozenset()
    allow_private_destinations: bool = False

    geoip_database: FilePath | None = None
    raw_click_days: int = Field(default=90, ge=2)

    memory_cache_mb: int = Field(default=64, ge=0)
    journal_limit_mb: float = Field(default=4096, gt=0)
    metrics_token: str | None = Field(default=None, min_length=16, repr=False)
    log_format: Literal["auto", "text", "json"] = "auto"

    @cached_property
    def base_path(self) -> str:
        """Empty, or a path with no trailing slash."""
        return urlsplit(self.base_url).path

    @field_validator("data_dir")
    @classmethod
    def _make_absolute(cls, value: Path) -> Path:
        return value.expanduser().absolute()

    @field_validator("base_url")
    @classmethod
    def _check_base_url(cls, value: str) -> str:
        if not re.fullmatch(r"(?i)https?://[^?#@\s]+", value):
            raise ValueError("must look like https://example.com or https://example.com/s")
        url = URL(value)
        if not re.fullmatch(r"[\w/.~-]*", url.pathname):
            raise ValueError("its path may hold only ASCII letters, digits and /._~-")
        return url.href.rstrip("/")

    @field_validator("database_url", "replica_url")
    @classmethod
    def _check_database_url(cls, value: str | None) -> str | None:
        if value and not value.startswith(("postgres://", "postgresql://")):
            raise ValueError("must start with postgres:// or postgresql://; leave it unset for SQLite")
        return value

    @field_validator("redis_url")
    @classmethod
    def _check_redis_url(cls, value: str | None) -> str | None:
        if value and not re.match(r"rediss?(\+cluster)?://", value):
            raise ValueError("must start with redis://, rediss://, redis+cluster:// or rediss+cluster://")
        return value

    @field_validator("smtp_url")
    @classmethod
    def _check_smtp_url(cls, value: str | None) -> str | None:
        if value and not re.fullmatch(
            r"smtp(s|\+plain)?://([^/?#]*@)?([\w.-]+|\[[\da-f:]+])(:\d{1,5})?/?", value
        ):
            raise ValueError(
                "must look like smtp://user:password@host:587, or start with smtps:// or smtp+plain://; "
                "percent-encode any / ? or # in the password"
            )
        return value

    @field_validator("oidc_issuer")
    @classmethod
    def _check_oidc_issuer(cls, value: str | None) -> str | None:
        if value and not is_secure_url(value):
            raise ValueError("must be an https:// address, unless it is on this machine")
        return value

    @model_validator(mode="after")
    def _check_companions(self) -> Self:
        if self.smtp_url and "@" not in (self.mail_from or ""):
            raise ValueError("WAYPOST_MAIL_FROM: must be the sender's address when WAYPOST_SMTP_URL is set")
        if self.oidc_issuer and not self.oidc_client_id:
            raise ValueError("WAYPOST_OIDC_CLIENT_ID: is needed when WAYPOST_OIDC_ISSUER is set")
        if self.sign_up == "open" and not (self.smtp_url or self.oidc_issuer):
            raise ValueError(
                "WAYPOST_SIGN_UP: open needs WAYPOST_SMTP_URL or WAYPOST_OIDC_ISSUER, to confirm addresses"
            )
        return self

    @field_validator("extra_schemes")
    @classmethod
    def _check_schemes(cls, value: frozenset[str]) -> frozenset[str]:
        schemes = frozenset(scheme.lower().rstrip(":/") for scheme in value)
        if unsafe := schemes & NEVER_ALLOWED_SCHEMES:
            raise ValueError(f"{min(unsafe)}: can run script or read files, and is never allowed")
        return schemes


def load_settings() -> Settings:
    try:
        return Settings(_secrets_dir=_SECRETS_FOLDER if _SECRETS_FOLDER.is_dir() else None)
    except ValidationError as error:
        # The value stays out of the message, since it may hold a password.
        problem = error.errors()[0]
        name = f"WAYPOST_{str(problem['loc'][0]).upper()}: " if problem["loc"] else ""
        raise StartupError(name + problem["msg"].removeprefix("Value error, ")) from None

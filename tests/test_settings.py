import re
from pathlib import Path

import pytest

from waypost import settings
from waypost.core.errors import StartupError
from waypost.settings import Settings, load_settings

PAGE = (Path(__file__).parents[1] / "docs" / "settings.md").read_text()
DOCUMENTED = {
    name.lower(): default for name, default in re.findall(r"^\| `WAYPOST_(\w+)` \| (.+?) \|", PAGE, re.M)
}
DESCRIBED_IN_WORDS = {"base_url", "data_dir", "secret_key", "geoip_database"}


@pytest.fixture(autouse=True)
def empty_folders(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(settings, "_SECRETS_FOLDER", tmp_path)


def test_the_page_lists_every_setting_with_its_real_default(monkeypatch):
    defaults = load_settings()
    assert DOCUMENTED.keys() == Settings.model_fields.keys()

    for name in DOCUMENTED.keys() - DESCRIBED_IN_WORDS:
        if DOCUMENTED[name] == "None":
            assert not getattr(defaults, name), name
        else:
            monkeypatch.setenv(f"WAYPOST_{name.upper()}", DOCUMENTED[name].strip("`"))

    assert load_settings().model_dump() == defaults.model_dump()


def test_the_environment_comes_before_the_env_file_and_that_before_a_secret_file(tmp_path, monkeypatch):
    (tmp_path / "WAYPOST_OIDC_NAME").write_text("from a secret\n")
    assert load_settings().oidc_name == "from a secret"
    (tmp_path / ".env").write_text("WAYPOST_OIDC_NAME=from the file\n")
    monkeypatch.setenv("WAYPOST_OIDC_NAME", "")
    assert load_settings().oidc_name == "from the file"
    monkeypatch.setenv("WAYPOST_OIDC_NAME", "from the environment")
    assert load_settings().oidc_name == "from the environment"


@pytest.mark.parametrize(
    ("name", "value", "blamed"),
    [
        ("SIGN_UP", "open", "SIGN_UP"),
        ("SMTP_URL", "smtp://me:hunter2@mail.example", "MAIL_FROM"),
        ("SMTP_URL", "smtp://me:hunter2/x@mail.example", "SMTP_URL"),
        ("OIDC_ISSUER", "http://id.example", "OIDC_ISSUER"),
        ("OIDC_ISSUER", "https://id.example", "OIDC_CLIENT_ID"),
        ("DATABASE_URL", "mysql://me:hunter2@db.example", "DATABASE_URL"),
    ],
)
def test_a_bad_setting_is_named_and_its_value_is_not_shown(name, value, blamed, monkeypatch):
    monkeypatch.setenv(f"WAYPOST_{name}", value)

    with pytest.raises(StartupError, match=f"^WAYPOST_{blamed}: ") as failure:
        load_settings()

    assert "hunter2" not in str(failure.value)

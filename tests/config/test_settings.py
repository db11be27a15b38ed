import os
import re
from pathlib import Path

import pytest

from chiabai_config.settings import Settings, SettingsError, load_settings

EXAMPLE = Path(__file__).parents[2] / "config" / "example.toml"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    for name in [name for name in os.environ if name.startswith("CHIABAI_")]:
        monkeypatch.delenv(name)
    return tmp_path


def test_each_source_wins_over_the_one_before(folder, monkeypatch):
    (folder / "chiabai.toml").write_text("user_limit = 1\nchat_limit = 1\nhealth_port = 1")
    (folder / ".env").write_text("CHIABAI_CHAT_LIMIT=2\nCHIABAI_HEALTH_PORT=2\nOTHER=x")
    monkeypatch.setenv("CHIABAI_HEALTH_PORT", "3")
    monkeypatch.setenv("CHIABAI_LANGUAGE", "vi")
    monkeypatch.setenv("CHIABAI_CHAT_LIMIT", " ")
    found = load_settings(language="en")
    assert (found.user_limit, found.chat_limit, found.health_port, found.language) == (
        1,
        2,
        3,
        "en",
    )


def test_the_example_holds_the_defaults_and_names_every_setting(folder):
    assert load_settings(EXAMPLE) == Settings()
    uncommented = re.sub(r"(?m)^# (\w+ = )", r"\1", EXAMPLE.read_text())
    assert set(re.findall(r"(?m)^(\w+) = ", uncommented)) == set(Settings.model_fields)
    (folder / "chiabai.toml").write_text(uncommented)
    assert load_settings().discord_shard_ids == (0, 1)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("chiabai.toml", 'Language = "EN"\r\ntelegram-token = " 1:a "\r\n'),
        ("chiabai.toml", 'CHIABAI_LANGUAGE = "en"\rTELEGRAM_TOKEN = "1:a"'),
        (".env", 'CHIABAI_LANGUAGE = En\r\nexport chiabai_telegram_token="1:a" # mine\r\n'),
    ],
)
def test_files_are_read_however_they_were_saved(folder, encoding, name, text):
    (folder / name).write_bytes(text.encode(encoding))
    found = load_settings()
    assert (found.language, found.telegram_token.get_secret_value()) == ("en", "1:a")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('langauge = "en"', "did you mean language"),
        ('language = "fr"', "should be 'vi' or 'en'"),
        ("telegram_token = 12:hush", "not valid TOML"),
        ('telegram_api_url = "hush"', "starts with https://"),
        ("discord_shard_ids = [2]\ndiscord_shard_count = 2", "from 0 to"),
        ('telegram_webhook_url = "https://x"\ntelegram_webhook_secret = "hush"', "16 to 256"),
    ],
)
def test_a_mistake_is_one_line_that_quotes_no_value(folder, text, cause):
    (folder / "chiabai.toml").write_text(text)
    with pytest.raises(SettingsError, match=cause) as raised:
        load_settings()
    assert "hush" not in str(raised.value)
    assert "\n" not in str(raised.value)


def test_a_named_file_must_exist(folder):
    with pytest.raises(SettingsError, match="cannot read"):
        load_settings(folder / "missing.toml")

from urllib.parse import quote

import pytest

from chiabai_adapters.hosting.logs import Redactor
from chiabai_config.settings import Settings

TOKEN = "12345:short-token"


@pytest.mark.parametrize(
    ("line", "secret"),
    [
        (f"POST http://127.0.0.1/bot{TOKEN}/getMe", "short-token"),
        (f"bad address /bot{quote(TOKEN)}/", "short-token"),
        ("password authentication failed for pass/word!", "pass/word!"),
        ("another bot's 7000000002:" + "A" * 35, "A" * 35),
        ("POST /interactions/1/opaque-value/callback", "opaque-value"),
    ],
)
def test_secrets_are_blanked(line, secret):
    database = "postgresql://me:pass%2Fword%21@127.0.0.1/x"
    redacted = Redactor(Settings(telegram_token=TOKEN, database_url=database))(line)
    assert secret not in redacted
    assert redacted.startswith(line[:4])

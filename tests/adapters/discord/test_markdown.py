import pytest
from hypothesis import given
from hypothesis import strategies as st

from chiabai_adapters.discord.bodies import body_of
from chiabai_adapters.discord.markdown import markdown
from chiabai_bot.exchange import Outgoing
from chiabai_bot.text import Span, Style, Text, as_text, bold, code, lines
from tests.support.fake_discord_rules import as_shown, check_message

TRICKY = [
    "@everyone",
    "@here",
    "<@1>",
    "<@&1>",
    "<#1>",
    "<t:1:R>",
    "*_[x](y)",
    "`a`",
    "```py",
    "||x||",
    "~~x~~",
    ":spades:",
    "https://example.com/a_b",
    "discord.gg/abc",
    "# x",
    "> x",
    ">>> x",
    "-# x",
    "- x",
    "  - x",
    "1. x",
    "a\n12. x",
    "\\*x",
]


@pytest.mark.parametrize("typed", TRICKY)
def test_what_would_be_markup_is_shown_as_typed(typed):
    assert as_shown(typed) != typed
    for style in (as_text, bold, code):
        assert as_shown(markdown(style(typed).spans)) == typed


@pytest.mark.parametrize(
    ("text", "sent"),
    [
        (bold("Lan") + ": K♠ 10♥ · 2.598.960", "**Lan**: K♠ 10♥ · 2.598.960"),
        (as_text("<b>"), r"\<b\>"),
        (as_text("1") + ". x", r"1\. x"),
        (bold("a") + bold("b"), "**ab**"),
        (code("/draw per_row=7"), "`/draw per_row=7`"),
        (code("`a`"), "`` `a` ``"),
    ],
)
def test_exact_markdown(text, sent):
    assert markdown(text.spans) == sent


@given(st.lists(st.text("\\*_~|`[]()<>@#:/.-+1 aé\n", min_size=1), max_size=6))
def test_any_plain_and_bold_text_reads_back(pieces):
    styles = (Style.PLAIN, Style.BOLD)
    spans = [Span(piece, styles[place % 2]) for place, piece in enumerate(pieces)]
    assert as_shown(markdown(spans)) == "".join(pieces)


@given(st.text("\\*`@a ", min_size=1).map(str.strip).filter(bool))
def test_any_code_reads_back(typed):
    assert as_shown(markdown(("x " + code(typed) + " *").spans)) == f"x {typed} *"


@pytest.mark.parametrize(
    ("text", "embeds"),
    [
        (as_text("a" * 2000), 0),
        (as_text("a" * 2001), 1),
        (as_text("🏆" * 1001), 1),
        (as_text("*" * 1001), 1),
        (as_text("*" * 3800), 2),
        (bold("_" * 3800), 2),
        (lines(*(bold("*" * 24) + "_" * 13 for _ in range(99))), 2),
    ],
)
def test_long_text_goes_in_embeds_and_is_never_cut(text, embeds):
    body = body_of(Outgoing(text))
    check_message(body.fields, {})
    pages = [body.fields["content"], *(embed["description"] for embed in body.fields["embeds"])]
    assert len(pages) == 1 + embeds
    assert "".join(map(as_shown, pages)) == str(text)


def test_text_that_no_message_could_hold_also_comes_as_a_file():
    body = body_of(Outgoing(Text((Span("ă" * 9000),))))
    check_message(body.fields, {"files[0]": body.uploads[0].content})
    assert body.uploads[0].content.decode() == "ă" * 9000

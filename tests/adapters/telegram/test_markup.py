import pytest
from hypothesis import given
from hypothesis import strategies as st

from chiabai_adapters.telegram.markup import CAPTION_LENGTH, to_alert, to_html
from chiabai_bot.text import Span, Style, Text, as_text, bold, cards_text, join
from chiabai_engine import Card, Rank, Suit
from tests.support.fake_telegram_rules import Violation, read_text

words = st.text("<>&/@.:;#bcode é♠\n", max_size=30)


@given(st.lists(st.builds(Span, words, st.sampled_from(Style), st.none()), max_size=6))
def test_any_text_is_shown_as_typed(spans):
    text = Text(tuple(spans))
    assert read_text(to_html(text), "HTML", 4096)[0] == str(text)


@pytest.mark.parametrize(
    "linked",
    ["@admin", "/forget", "/deal@bot", "https://a.b/c?d", "tg://user?id=1", "spam.vn", "a@b.com"],
)
def test_what_telegram_would_link_is_put_in_code(linked):
    assert to_html(bold(f"to {linked} now")) == f"<b>to </b><code>{linked}</code><b> now</b>"


@pytest.mark.parametrize("plain", ["3/5/5", "1/4 = 25.0%", "2.598.960", "v.v.", "thắng/thua"])
def test_numbers_and_words_stay_plain(plain):
    assert to_html(as_text(plain)) == plain


def test_past_the_entity_limit_the_mentions_still_stay_in_code():
    text = join(" ", [*[bold("x")] * 100, "@admin"])
    assert read_text(to_html(text), "HTML", 4096)[1] == [("code", "@admin")]


def test_suits_are_coloured_only_where_there_is_room():
    card = cards_text([Card(Rank.ACE, Suit.HEARTS)])
    assert to_html("x" * 1021 + card, CAPTION_LENGTH).endswith("♥\ufe0f")
    assert to_html("x" * 1022 + card, CAPTION_LENGTH).endswith("♥")
    assert to_alert("A♠ K♦") == "A♠\ufe0e K♦\ufe0f"
    assert to_alert("♥" * 200) == "♥" * 200


@pytest.mark.parametrize(
    "broken", ["<b>x", "a < b", "<x>y</x>", "a & b", "<b><i></b></i>", "😀" * 2049]
)
def test_the_stand_in_refuses_what_telegram_would(broken):
    with pytest.raises(Violation):
        read_text(broken, "HTML", 4096)

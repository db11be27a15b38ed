"""Headings: the number, title and source that an exercise is printed with."""

import re
from functools import cache

from chiabai_bot.features.odds.reading.lexicon import any_phrase_of
from chiabai_bot.features.odds.reading.short.words import short_tokens
from chiabai_bot.features.odds.reading.splitting import split_words
from chiabai_bot.features.odds.reading.style import Style
from chiabai_bot.features.odds.reading.tokens import Tokens, tokenise
from chiabai_bot.features.odds.reading.word_classes import DECK_SIZE, KIND_WORDS, follows, has

_MOST_HEADINGS = 4
_MOST_BRACKETS = 40
_LONGEST_SOURCE = 96
_RULES = KIND_WORDS | {
    *("REPLACED", "KEPT", "REMOVE", "REMOVED", "DECK", "ACE", "IN_ORDER", "ANY_ORDER", "IN_TURN"),
    *("GIVEN", "WINS_THE_GAME", "LOSE", "CURRENCY"),
    *("INDEPENDENTLY", "FOREIGN", "GAME_NAME", "GAME_HAND", "BRIDGE"),
}
_BRACKET = re.compile(r"[(\[][^()\[\]]+[)\]]")
_YEAR = re.compile(r"(?<![$\w])(?:19|20)[0-9]{2}[A-Z]?\b")


def without_heading(text: str) -> str:
    """`Example 3.6`, `Q5.`, `#12)`, `7-`, `Bài 2 (SGK):` or `[Khó]`, and a few more of them."""
    for _ in range(_MOST_HEADINGS):
        found = _heading().match(text)
        if not found or any(map(_sets_a_rule, _BRACKET.findall(found[0]))):
            break
        if _is_the_first_label(found[0], text[found.end() :]):
            break
        if _opens_a_short_question(found[0], text):
            break
        text = text[found.end() :].lstrip()
    return text


def without_sources(text: str) -> str:
    """The book or exam that set it: `[CBSE 2007]`, `(Đề kiểm tra giữa kì 2)`."""

    def unless_a_source(bracket: re.Match[str]) -> str:
        opens_with_a_book = re.match(rf"(?i).{any_phrase_of('BOOK')}\b", bracket[0])
        stands_apart = re.search(r"(?:^|[\n.?] ?)$", text[: bracket.start()][-2:])
        is_a_source = _YEAR.search(bracket[0]) or (opens_with_a_book and stands_apart)
        is_short = len(bracket[0]) <= _LONGEST_SOURCE
        return "" if is_a_source and is_short and not _sets_a_rule(bracket[0]) else bracket[0]

    return _BRACKET.sub(unless_a_source, text, count=_MOST_BRACKETS).strip()


def _sets_a_rule(bracket: str) -> bool:
    """`(with replacement)`, `(only red cards)`, `(thêm 2000 đồng)`"""
    tokens = tokenise(split_words(bracket), Style.of([bracket]))
    span = range(len(tokens.words))
    # The `tây` of `bài tây` is no face card, nor the `cơ` of `cơ bản` a heart.
    in_set_phrases = tokens.covered_by({"OUR_DECK", "STORY", "HEADING"}, span)
    places = [p for p in span if p not in in_set_phrases and not _is_a_name(tokens.words, p)]
    classes = {
        word_class
        for place in places
        for word_class, senses in tokens.starts[place].items()
        if any(value != "undefined" for _, value in senses)
    }
    if classes & _RULES or any(_is_an_amount(tokens, place) for place in places):
        return True
    # Our own deck sets no rule, unless something more is said of it.
    is_more = classes & {"WEIGHTY", "NOT"} or tokens.values_in("NUMBER", span) - {DECK_SIZE}
    return bool(is_more) and tokens.first({"OUR_DECK"}, span) is not None


def _is_a_name(words: tuple[str, ...], place: int) -> bool:
    """`Tây Ninh`, `Hậu Lộc`, `khối A`"""
    word, around = words[place], words[max(place - 1, 0) : place + 2]
    is_of_a_place = word.istitle() and not word.isascii() and sum(map(str.istitle, around)) > 1
    return is_of_a_place or (word == "A" and around[0] == "khối")


def _is_an_amount(tokens: Tokens, place: int) -> bool:
    """`2 cards`, `lá 7` or `2000 đồng`, but not `52 lá` or the marks of `2 điểm`."""
    end = tokens.end_of("NUMBER", place)
    if end is None or DECK_SIZE in tokens.values_in("NUMBER", range(place, end)):
        return False
    is_money = has(tokens.starts[end], "MONEY") and not has(tokens.starts[end], "MARKS")
    return is_money or has(tokens.starts[end], "CARD") or follows(place, tokens.starts, "CARD")


def _opens_a_short_question(heading: str, text: str) -> bool:
    """The `No 5` of `No 5 Of Spades`."""
    is_unmarked = re.fullmatch(r"\w+ [0-9]+ ", heading) is not None
    return is_unmarked and short_tokens(split_words(text), Style.of([text])) is not None


def _is_the_first_label(heading: str, rest: str) -> bool:
    """`1.` is the label of a part if a `2.` follows."""
    is_first = re.fullmatch(r"(\D*)1([.):/])\W*", heading.strip())
    if not is_first:
        return False
    second = f"{is_first[1]}2{is_first[2]}"
    return bool(re.search(rf"(?:\n\s*|[.?:;] ){re.escape(second)}\s", rest))


@cache
def _heading() -> re.Pattern[str]:
    word = rf"(?:{any_phrase_of('HEADING')}(?: {any_phrase_of('HEADING')})?)"
    number = r"(?:[0-9]{1,4}(?:[.\-][0-9]{1,3})*[A-Za-z]?|(?-i:[IVX]{1,4}))\b"
    page = rf"{any_phrase_of('PAGE')} [0-9]+[^\n:.]{{0,60}}[\n:.]"
    remark = r"(?:(?:\([^()]*\)|\[[^\[\]]*\])\s*){0,3}"
    ending = rf"(?:[:.)/]+(?![0-9])|[ \t]*\n|[-–]\s|{page}|,(?= [^\W\d]+ [0-9]+[.:]\s))"
    before_a_capital = r"(?=\s+(?-i:[A-ZĐ]))"
    headings = [
        rf"{word}\.?[\s-]*#?{number}\s*{remark}{ending}",
        rf"{word}\.?\s*#?{number}\s*{remark}(?<=[\s)\]])(?=(?-i:[A-ZĐ]))",
        rf"{word}\s*{remark}{ending}",
        rf"[0-9]{{1,2}}(?:\.[0-9]{{1,3}})+[A-Z]?\.?{before_a_capital}",
        rf"[\[(](?:{word}(?: {number})?|(?-i:[B-HL-PR-Z]|[A-Z]{{2,4}}))[\])][:.]?",
        rf"[(\[]{any_phrase_of('BOOK')}\b[^()\[\]]{{0,60}}[)\]][:.]?",
        r"\[[0-9][0-9A-Z.\-]*\][:.]?",  # A code in a bank of questions: `[1D2-4.3-2]`.
        rf"(?-i:[A-Z]{{1,2}}){number}(?=\s*\({word}\))",
        r"(?-i:[A-Z][a-z]+) [0-9]+\.[0-9.]+\s*(?:[-–]+|:)",
        rf"(?:\(|(?-i:[A-Z]))?{number}(?:\.?\)|\.|:(?=\s))"
        r"(?=\s+\D|\s+[0-9]+ |[^\W\d]{2}|[^\W\d] )",
        r"[0-9]{1,3}(?= \(a\) )",
        r"[0-9]{1,3} ?[-–/] ?(?=(?-i:[A-ZĐ][^\W\dA-Z]|A [a-z]))(?!cards?\b|lá\b)",
        rf"{any_phrase_of('FOR_EXERCISES')} [0-9]+ ?(?:[-–]|[^\W\d]+) ?[0-9]+,",
        r"(?-i:\(?[b-h]\))(?!(?s:.*)\b[c-h]\))",  # One part, pasted alone.
        r"-\s(?!(?s:.*)\n\s*- )",  # The only bullet.
    ]
    return re.compile(rf"(?i)[#\s]*(?:{'|'.join(headings)})")

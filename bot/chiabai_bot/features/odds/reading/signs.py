"""Signs: the `+`, `♥` and `a` that mean different things beside different words."""

import re

from chiabai_bot.cards.reading.vocabulary import RANK_SIGNS, SUIT_SIGNS
from chiabai_bot.features.odds.reading.style import Style, is_a_word_with
from chiabai_bot.features.odds.reading.word_classes import PAUSES, Starts, follows, has

_FORMULA_SIGNS = ("∪", "∩", "|", "¬", "'")
_JOINED_NAMES = re.compile("[A-HMN]{2,3}")
_LONGEST_TERSE = 8


def settle_plus(words: list[str], place: int, starts: list[Starts]) -> None:
    """Between events, `A + B` is their union, as Vietnamese universities write it."""
    following = place + 1
    while following < len(words) and words[following] in ("¬", "("):
        following += 1

    def is_named(at: int) -> bool:
        is_joined = 0 <= at < len(words) and _JOINED_NAMES.fullmatch(words[at])
        return bool(is_joined or (starts[at].get("NAME") and not starts[at].get("P")))

    # `2+ kings`, unlike `lá 7 + lá 8`.
    if (
        place
        and has(starts[place - 1], "NUMBER")
        and not (place > 1 and has(starts[place - 2], "CARD"))
    ):
        starts[place]["PLUS"] = set()
    elif is_named(following):
        starts[place]["OR"].add((place + 1, None))
        # Only `A + K` and the like could still be two cards.
        if any(is_named(at) and not starts[at].get("RANK") for at in (place - 1, following)):
            starts[place]["PLUS"] = set()


def add_signed_card(words: list[str], place: int, starts: list[Starts]) -> None:
    """`2♥` is one card, except in `exactly 2 ♥` and `1 to 2 ♥`."""
    is_a_pip = words[place].isdigit() and has(starts[place], "PIP")
    if is_a_pip and not _is_a_count(words, place, starts):
        _, pip = min(starts[place]["PIP"])
        code = RANK_SIGNS[str(pip)].code + SUIT_SIGNS[words[place + 1]].value
        starts[place].clear()
        starts[place]["NAMED_CARD"].add((place + 2, code))


def _is_a_count(words: list[str], place: int, starts: list[Starts]) -> bool:
    if any(end == place for each in starts[:place] for end, _ in each.get("BOUND", ())):
        return True
    if place > 1 and has(starts[place - 2], "NUMBER"):
        is_between = place > 2 and has(starts[place - 3], "BETWEEN")
        one_more = {(place + 1, int(str(number)) + 1) for _, number in starts[place - 2]["NUMBER"]}
        is_next_up = has(starts[place - 1], "OR") and one_more == starts[place]["NUMBER"]
        if is_between or is_next_up or has(starts[place - 1], "TO", "DASH"):
            return True
    return has(starts[place + 2], "BOUND_AFTER") and words[place + 2] != "+"


def settle_letter_a(words: list[str], place: int, starts: list[Starts], style: Style) -> None:
    """`a` is the English article before an English noun, and otherwise the ace."""
    here, after = starts[place], starts[place + 1]
    following = _word_after(words, place)
    if _names_an_event(words, place, starts, style):
        here["RANK"] = set()
    names_a_rank = following in RANK_SIGNS
    if names_a_rank and words[place] == "A" and not (style.inflects and following.isdigit()):
        # `A K` is an ace and a king, or a king.
        after["AFTER_ACE"].add((place + 1, None))
    elif names_a_rank or following.isdigit() or _is_an_article(words, place, starts, style):
        here["RANK"] = set()
    else:
        here["ARTICLE"] = {(end, value) for end, value in here["ARTICLE"] if end > place + 1}
        if following in SUIT_SIGNS and place:  # `without A♠` holds no `without a`.
            for matches in starts[place - 1].values():
                matches -= {match for match in matches if match[0] == place + 1}


def _word_after(words: list[str], place: int) -> str:
    return words[place + 1].lower() if place + 1 < len(words) else ""


def _names_an_event(words: list[str], place: int, starts: list[Starts], style: Style) -> bool:
    """`A and B`, or `P(A)` once an event has been named A."""
    if words[place] != "A":
        return False
    is_in_a_formula = (
        any(word in _FORMULA_SIGNS for word in words[max(place - 1, 0) : place + 2])
        or (place > 1 and has(starts[place - 2], "P"))
        or has(starts[place + 1], "HAPPENS")
        or follows(place, starts, "EVENT")
    )
    is_beside_b = "B" in words[max(place - 2, 0) : place + 3]
    return is_beside_b or (style.names_an_event_a and is_in_a_formula)


def _is_an_article(words: list[str], place: int, starts: list[Starts], style: Style) -> bool:
    after, following = starts[place + 1], _word_after(words, place)
    is_english = style.inflects and words[place] == "a"
    # Typed in a few words, `a spades` is the ace of them.
    if style.is_terse and has(after, "SUIT") and following.endswith("s"):
        return has(starts[place + 2], "CARD")
    if following in SUIT_SIGNS:  # `is a ♥`
        return is_english and (place > 0 or not style.is_terse)
    # In a whole sentence of English, a small `a` is never the ace.
    if is_english and len(words) > _LONGEST_TERSE:
        return True
    if has(after, "FALSE_FRIEND") and not style.inflects:  # `con A do`
        return False
    is_an_english_word = following != "=" and is_a_word_with("plurals", following)
    return is_an_english_word and not _ends_a_phrase(words, place, starts, style)


def _ends_a_phrase(words: list[str], place: int, starts: list[Starts], style: Style) -> bool:
    """`1 A given…`, `no A given…` and `A given that…` do, unlike `a given deck`."""
    after = starts[place + 1]
    if not has(after, *PAUSES, "OF", "TO", "BUT", "WHEN"):
        return False
    is_capital = words[place] == "A" and (words[place - 1].islower() if place else style.is_terse)
    is_a_condition = any(end > place + 2 for end, _ in after.get("GIVEN", ()))
    is_counted = has(starts[place - 1], "NUMBER")
    return not has(after, "PLAIN") or is_counted or is_capital or is_a_condition

"""Numerals: whether a number is a count, a rank or part of some other phrase."""

from chiabai_bot.features.odds.reading.style import Style
from chiabai_bot.features.odds.reading.word_classes import KIND_WORDS, Starts, end_of, follows, has


def settle_numbers(place: int, starts: list[Starts], style: Style) -> None:
    here, after = starts[place], starts[place + 1]
    # `two cards` and `2 lá` are counts.
    if after.get("CARDS") or (style.accents and after.get("CARD") and not after.get("RANKS")):
        here["PIP"] = set()
    # `3 lá bài tây` are not three decks.
    if has(here, "NUMBER") and (style.inflects or not has(after, "CARD")):
        here["MAY_COUNT_DECKS"] = {(place, None)}
    if has(after, "DECK") and style.inflects:  # `two decks`
        here["PIP"] = set()
    # `thuộc hai chất cơ và rô` counts suits.
    if _lists_suits(place + 1, starts) and not follows(place, starts, "CARD"):
        here["PIP"] = set()
    # `kings or fewer than 2 hearts` does not end at `or fewer`.
    if bounds := here.get("BOUND_AFTER"):
        here["BOUND_AFTER"] = {each for each in bounds if not starts[each[0]].get("THAN")}
    # The `only` of `only 2 hearts` is about the number.
    if bounds := here.get("BOUND"):
        here["ALL"] -= {(end, None) for end, _ in bounds if has(starts[end], "NUMBER")}
    # `không dưới 3 lá` is one bound, and denies nothing that follows.
    if has(here, "NOT") and (end := end_of(here, "BOUND")) and _is_a_count(end, starts):
        here["NOT"] = set()
    # In a few words, `trên 2 át` is more than two.
    if style.is_terse and has(here, "BOUND") and has(after, "NUMBER"):
        here["THOSE"] = set()
    if end := end_of(after, "THOUSAND"):
        here["NUMBER"] = {(end, int(str(number)) * 1000) for _, number in here["NUMBER"]}
    if here.get("ONE"):
        _settle_one(place, starts, style)
    if here.get("OTHER"):  # `the remaining 5 spades`
        after["PIP"] = set()


def _lists_suits(place: int, starts: list[Starts]) -> bool:
    first = end_of(starts[place], "TRAIT")
    link = end_of(starts[first], "SUIT") if first else None
    return link is not None and has(starts[link], "AND", "COMMA") and has(starts[link + 1], "SUIT")


def _is_a_count(place: int, starts: list[Starts]) -> bool:
    noun = end_of(starts[place], "NUMBER")
    return noun is not None and has(starts[noun], "CARD", *KIND_WORDS)


def _settle_one(place: int, starts: list[Starts], style: Style) -> None:
    here, after = starts[place], starts[place + 1]
    # `rút một lần hai lá` is one draw of two cards.
    if has(after, "TIMES") and place and has(starts[place - 1], "DRAW", "OUT"):
        noun = end_of(starts[place + 2], "NUMBER")
        if noun and has(starts[noun], "CARD") and not has(starts[place + 2], "ONE"):
            here["TOGETHER"], here["NUMBER"] = {(place + 2, None)}, set()
    # In a few words, `một màu đỏ` is one red card.
    is_of_a_suit = any(trait != "rank" for _, trait in after.get("TRAIT", ()))
    is_of_cards = place > 0 and has(starts[place - 1], "BEARING", "ALIKE", "CARD", "ALL")
    if style.is_one_sentence and is_of_a_suit and not is_of_cards:
        here["A_TRAIT"] = set()

"""Verbs: those that are only part of a longer phrase, and the words that they change."""

from itertools import pairwise

from chiabai_bot.features.odds.reading.style import Style
from chiabai_bot.features.odds.reading.word_classes import (
    KIND_WORDS,
    LONGEST_PHRASE,
    Starts,
    end_of,
    follows,
    has,
)

_OBJECTS = (*KIND_WORDS, "NUMBER", "BOUND", "ARTICLE", "NO")


def settle_verbs(place: int, starts: list[Starts], style: Style) -> None:
    here = starts[place]
    # `rút ra` and `rút được` are one verb each.
    if not style.inflects and (end := end_of(here, "DRAW")):
        for inside in starts[place + 1 : end]:
            inside["HAS"] = {match for match in inside["HAS"] if match[0] > end}
    # In `lá bài rút ra là…` it only says which card.
    end = end_of(here, "DRAWN")
    is_before_a_verb = end and has(starts[end], "IS", "HAS", "ALL", "NOT", "SAME")
    if is_before_a_verb and follows(place, starts, "CARD"):
        here["DRAW"] = set()
    # The `has` of `has tens` and the `to` of `2 to 4` help no other verb.
    if style.inflects and has(here, "HAS", "TO") and has(starts[place + 1], *_OBJECTS):
        here["WILL"] = set()
    if (end := end_of(here, "ALL_THE")) and _says_all_of_a_kind(here, end, starts):
        _end_verbs_at(place, starts)
    # `luôn có` is one verb, and `không trùng` one relation.
    if (end_of(here, "HAS") or 0) > (end_of(here, "ALL") or len(starts)):
        here["ALL"] = set()
    if has(here, "NOT") and has(here, "DIFFERENT", "DIFFERENT_AFTER"):
        here["NOT"] = set()
    # In a list, the `có` of `và có hình` is a verb of its own.
    if place and has(starts[place - 1], "AND", "COMMA") and has(here, "HAS"):
        here["RANKS"] = set()
    # The `lại` of `có hoàn lại` is no `again`.
    for inside in starts[place + 1 : end_of(here, "REPLACED") or 0]:
        inside["ALSO"] = set()
    # `trong đó` is among the cards that were drawn.
    if has(here, "OF_THEM") and end_of(here, "OF_THEM") == end_of(starts[place + 1], "REMAINDER"):
        starts[place + 1]["REMAINDER"] = set()
    # The jokers of `52 lá, trong đó có 2 joker` are not added to the 52.
    for inside in starts[place + 1 : end_of(here, "OF_WHICH") or 0]:
        inside["ADDED"] = set()
    # The `đều` of `mỗi người đều có át` is all the players, not all their cards.
    if place and has(here, "EACH_OF_THEM") and has(starts[place + 1], "HAS", "DRAW", "WILL"):
        _settle_each_of_them(place, starts)
    # A deck that is `đánh số từ 1` is not ours, and tells nothing of the card.
    if has(here, "FOREIGN") and follows(place, starts, "DECK"):
        here["BEARING"] = set()
    # `it is other than a king`
    if style.inflects and (end := end_of(here, "IS")):
        starts[end]["NOT"] |= starts[end]["BUT_NOT"]
    # `together with replacement`
    if has(here, "TOGETHER") and has(starts[place + 1], "WITH_REPLACEMENT"):
        here["AND"], here["JOINTLY"] = set(), set()
    # The `and` of `an ace, replacing it, and a king` is `then`.
    end = end_of(here, "REPLACED") or end_of(here, "KEPT")
    if end and place and starts[place - 1].get("COMMA"):
        following = starts[end + 1 if starts[end].get("COMMA") else end]
        following["THEN"] |= following["AND"]


def _says_all_of_a_kind(opening: Starts, place: int, starts: list[Starts]) -> bool:
    """`có đủ bộ át` and `có tất cả lá cơ` are more than `có át` and `có lá cơ`."""
    kind = starts[end_of(starts[place], "CARD") or place]
    if has(opening, "ALL"):
        return has(kind, *KIND_WORDS)
    end = end_of(kind, "RANK")
    is_one_rank = end is not None and not has(starts[end], "COMMA", "AND", "DASH", *KIND_WORDS)
    return is_one_rank and has(opening, "EVERY_TRAIT")


def _end_verbs_at(place: int, starts: list[Starts]) -> None:
    for earlier in starts[max(place - LONGEST_PHRASE, 0) : place]:
        earlier["HAS"] = {match for match in earlier["HAS"] if match[0] <= place}


def _settle_each_of_them(place: int, starts: list[Starts]) -> None:
    before = starts[place - 1]
    is_named = has(before, "SEAT", "PROPER_NAME") or (
        has(before, "NAME") and not has(before, "RANK")
    )
    is_numbered = follows(place - 1, starts, "PLAYER_NOUN")
    is_counted = any(
        has(number, "NUMBER") and place in (end_of(noun, "PLAYERS"), end_of(noun, "PILES"))
        for number, noun in pairwise(starts[max(place - 3, 0) : place])
    )
    is_listed = any(follows(place, starts, each) for each in ("PLAYER", "SEAT"))
    if is_named or is_numbered or is_counted or is_listed:
        here = starts[place]
        here["ALL"], here["BOTH"] = set(), set()
        here["OF_EACH_PERSON"] = {(place + 1, None)}

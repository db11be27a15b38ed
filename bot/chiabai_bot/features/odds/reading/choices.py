"""Choices: the answers that a multiple-choice exercise ends with."""

import re
from fractions import Fraction

from chiabai_bot.features.odds.reading.labels import labels_in_order
from chiabai_bot.features.odds.reading.lexicon import any_phrase_of
from chiabai_bot.features.odds.reading.outcome import Choice

_MARKS = (
    r"(?:(?<![^\s:?])|(?<=[0-9.][0-9.%]))[(\[]?{}(?:[)\]]|[.:/](?<![0-9].))",  # A. (b) 3)
    r"(?m)^[ \t]*(?:- )?{}(?<![0-9])(?=\s)",  # A line that starts with the bare letter.
    r"(?m)^[ \t]*{}\.(?=\s)",
)
_FEWEST = 3
_HIGHEST_PIP = 10


def without_choices(text: str) -> tuple[str, tuple[Choice, ...]]:
    for letters in ("ABCDEF", "abcdef", "123456"):
        for pattern in _MARKS:
            marks = labels_in_order(text, list(letters), pattern, last=True)
            if question := _before_verdicts(text, marks):
                return question, ()
            if len(marks) >= _FEWEST and (found := _split_off(text, marks, letters)):
                return found
    return _without_unlabelled(text), ()


def _before_verdicts(text: str, marks: list[re.Match[str]]) -> str | None:
    """The question before `A. Có B. Không C. Chỉ khi…`, which its own answer settles."""
    # Whatever follows the last choice may ask something more.
    if len(marks) < 2 or re.search(r"[\n.?]\s*\w", text[marks[-1].end() :].strip()):
        return None
    question = _without_title(text[: marks[0].start()])
    ends = [*(mark.start() for mark in marks[1:3]), len(text)]
    verdict = rf"(?is){any_phrase_of('VERDICT')}(?:,.*| {any_phrase_of('BECAUSE')} .*)?"
    values = (text[m.end() : end].strip(" \n.;-") for m, end in zip(marks[:2], ends, strict=False))
    return question if all(re.fullmatch(verdict, value) for value in values) else None


def _split_off(
    text: str, marks: list[re.Match[str]], letters: str
) -> tuple[str, tuple[Choice, ...]] | None:
    """The last choice ends with its line, and what follows belongs to the exercise."""
    last = re.compile(r"\s*[^\n]*").match(text, marks[-1].end())
    assert last is not None
    ends = [*(mark.start() for mark in marks[1:]), last.end()]
    values = [text[m.end() : end].rstrip(" \t\n.;,-") for m, end in zip(marks, ends, strict=True)]
    # `2/52 (which is 1/26)`
    values = [re.sub(r"(?<=[0-9%]) \([^\W\d][^()]*[0-9%]\)$", "", value) for value in values]
    is_whole = _asks_for_a_whole_number(text[: marks[0].start()])
    numbers = [_number(value, is_whole) for value in values]
    # `a) 2 b) 7 c) 10` may well be parts about ranks.
    are_pips = all(n and n.denominator == 1 and n <= _HIGHEST_PIP for n in numbers)
    # And `a) P(A) = 1/4` is a statement to be marked true or false.
    may_be_parts = are_pips or any(re.search(r"\)\s*=", value) for value in values)
    if not all(map(_is_a_choice, values)):
        return None
    # So are the sums of `the sum is a) 12 b) 15 c) 20`. That long pattern is compiled last.
    if not letters.isupper() and (may_be_parts or _ends_with_a_sum(text[: marks[0].start()])):
        return None
    choices = zip(letters, numbers, values, strict=False)
    found = tuple(Choice(label, n, _places(value)) for label, n, value in choices if n is not None)
    # They are not the choices of a question that follows them.
    rest = text[last.end() :]
    asks_more = re.search(
        rf"(?i)\b(?:{any_phrase_of('PROBABILITY')}|{any_phrase_of('WAYS')})\b", rest
    )
    return _without_title(text[: marks[0].start()]) + rest, () if asks_more else found


def _ends_with_a_sum(question: str) -> bool:
    verb = any_phrase_of("AMOUNTS_TO")
    return bool(
        re.search(rf"(?i)\b{any_phrase_of('SUM')} [^0-9.?]{{0,30}}?\b{verb}[:\s]*$", question)
    )


def _without_unlabelled(text: str) -> str:
    """Three or more lines at the end, each with only a number."""
    figure = r"[0-9]+(?:[/.][0-9]+)?%?"
    listed = rf"(?i)(?<=[\n.?])\s*{any_phrase_of('CHOICES')}: ?{figure}(?:[,;] {figure}){{2,}}\.?$"
    if found := re.search(listed, text):
        return _without_title(text[: found.start()])
    line = r"\n\s*(?:- )?[0-9]+ ?[/.,] ?[0-9]+%?[ .]*"
    found = re.search(rf"(?:{line}){{{_FEWEST},}}$", text)
    if found:
        return _without_title(text[: found.start()])
    whole = r"\n\s*(?:- )?[0-9]+(?:[ .,][0-9]{3})*[ .]*"
    found = re.search(rf"(?<=\?)[ \t]*(?:{whole}){{{_FEWEST},}}$", text)
    # Small numbers may be the ranks that are asked about.
    if found and any(int(each) > _HIGHEST_PIP for each in re.findall("[0-9]+", found[0])):
        return text[: found.start()]
    return text


def _without_title(question: str) -> str:
    title = rf"(?i)(?<=[\n.?:])\s*{any_phrase_of('CHOICES')}[:.]?$"
    question = re.sub(title, "", question.rstrip(" \t\n-")).rstrip()
    return question if question.endswith((".", "?")) else f"{question}."


def _is_a_choice(value: str) -> bool:
    """`1/13`, `P(A) ≈ 0,08`, `C_{52}^4 cách` or `none of these`."""
    if re.fullmatch(rf"(?i)\s*{any_phrase_of('NO_CHOICE')}", value):
        return True
    value = re.sub(rf"(?i)\b{any_phrase_of('IN_A_CHOICE')}\b|\\[a-z]+", " ", value)
    # `P(A) = 1/4` is a choice, and `P(A)` alone a part.
    value = re.sub(r"^\s*[PnEV]\s*(?:\([^()]*\))?\s*[=≈]", "", value)
    is_formula = re.fullmatch(r"(?:[CAP](?=[\s_^({]*[0-9])|(?<=[0-9 ])x|[\W\d_])+", value)
    return bool(is_formula) and any(map(str.isdigit, value)) and not re.search("[♠♥♦♣]", value)


def _asks_for_a_whole_number(question: str) -> bool:
    """Whether `1.125` is over a thousand, as a number of ways or a prize, and not a mean count."""

    def says(*classes: str) -> bool:
        phrases = "|".join(map(any_phrase_of, classes))
        return re.search(rf"(?i)\b(?:{phrases})\b", question) is not None

    is_a_formula = re.search(r"\b(?:[EVD]|Var) ?\(?X", question) is not None
    is_a_mean = is_a_formula or says("FIGURE", "ON_AVERAGE", "EXPECT")
    return not is_a_mean or re.search(r"[1-9]0*[.,]?000\b", question) is not None


def _figure(value: str) -> str:
    """Without its spaces, except those that keep two numbers apart."""
    value = re.sub(r"^[^=≈]*[=≈]|[{}$]", "", value).strip().rstrip(".")
    value = re.sub(r"\s(?=[0-9]{3}\b)|(?<![0-9])\s|\s(?![0-9])", "", value)
    return re.sub(r"^\.", "0.", re.sub("[−–]", "-", value))


def _places(value: str) -> int | None:
    found = re.fullmatch(r"-?[0-9]+(?:[.,]([0-9]+))?(%?)", _figure(value))
    if found is None or not (found[1] or found[2]):
        return None
    return len(found[1] or "") + (2 if found[2] else 0)


def _number(value: str, is_whole: bool) -> Fraction | None:
    value = _figure(value)
    if value.startswith("-"):
        size = _number(value.lstrip("-"), is_whole)
        return None if size is None else -size
    if mixed := re.fullmatch(r"([0-9]{1,9}) ([0-9]{1,9}/[1-9][0-9]{0,9})", value):
        return int(mixed[1]) + Fraction(mixed[2])
    whole = r"\(?([0-9]{1,30}|[1-9][0-9]{0,2}(?:[.,][0-9]{3}){1,8})\)?"
    if found := re.fullmatch(f"{whole}/{whole}", value):
        above, below = (int(re.sub("[.,]", "", each)) for each in found.groups())
        return Fraction(above, below) if below else None
    groups = re.fullmatch(r"[1-9][0-9]{0,2}[.,][0-9]{3}((?:[.,][0-9]{3}){0,8})", value)
    if groups and (is_whole or groups[1]):
        return Fraction(re.sub("[.,]", "", value))
    if found := re.fullmatch(r"([0-9]{1,30}(?:[.,][0-9]{1,30})?)(%?)", value):
        return Fraction(found[1].replace(",", ".")) / (100 if found[2] else 1)
    return None

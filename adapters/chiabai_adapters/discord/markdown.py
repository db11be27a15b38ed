"""Styled text as Discord's Markdown. This is the one place where anything is escaped."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter

from chiabai_bot.text import Span, Style, utf16_length

_MARKS = re.compile(
    r"[\\*_~|`\[\]<>@#]"
    r"|:(?=[\w/+-])"  # links and :emoji:
    r"|\.(?=[a-zA-Z])"  # invitations, which need no https://
)
_LIST_MARK = re.compile(r"^([^\S\n]*(?:\d+(?=[.)](?:\s|$))|(?=[-+](?:\s|$))))", re.MULTILINE)


def markdown(spans: Sequence[Span]) -> str:
    # Spans are joined first, since "1" and ". " are harmless only apart.
    return "".join(
        [
            _styled("".join([span.text for span in run]), style)
            for style, run in groupby((span for span in spans if span.text), attrgetter("style"))
        ]
    )


def take(spans: Sequence[Span], room: int, *, whole_lines: bool) -> tuple[str, Sequence[Span]]:
    """As much Markdown as fits in `room` UTF-16 units, and the spans that are left."""
    text = "".join(span.text for span in spans)
    fits, too_long = 0, len(text) + 1
    while too_long - fits > 1:
        middle = (fits + too_long) // 2
        if utf16_length(markdown(list(_between(spans, 0, middle)))) <= room:
            fits = middle
        else:
            too_long = middle
    if whole_lines and fits < len(text):
        fits = text.rfind("\n", 0, fits) + 1 or fits
    return markdown(list(_between(spans, 0, fits))), list(_between(spans, fits, len(text)))


def _between(spans: Sequence[Span], start: int, end: int) -> Iterator[Span]:
    for span in spans:
        if piece := span.text[max(start, 0) : max(end, 0)]:
            yield Span(piece, span.style)
        start, end = start - len(span.text), end - len(span.text)


def _styled(text: str, style: Style) -> str:
    if style is Style.CODE:
        return _code(text)
    escaped = _MARKS.sub(lambda mark: "\\" + mark[0], text)
    escaped = _LIST_MARK.sub(lambda start: start[0] + "\\", escaped)
    return f"**{escaped}**" if style is Style.BOLD else escaped


def _code(text: str) -> str:
    """A backslash escapes nothing in code, so backticks get a longer fence instead."""
    if "`" not in text:
        return f"`{text}`"
    # A fence of three would open a block, so a zero-width space parts any two in a row.
    parted = re.sub("`(?=`)", "`\u200b", text)
    before = " " if text.startswith("`") else ""
    after = " " if text.endswith("`") else ""
    return f"``{before}{parted}{after}``"

"""A message as Discord's API takes it."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from chiabai_adapters.discord.markdown import markdown, take
from chiabai_bot.exchange import Outgoing
from chiabai_bot.text import Text, utf16_length

Json = dict[str, Any]

EPHEMERAL = 1 << 6

_CONTENT_ROOM = 2_000
_EMBED_ROOM = 4_096
_ALL_EMBEDS_ROOM = 6_000
_ACTION_ROW, _BUTTON, _GREY = 1, 2, 2


class Upload(NamedTuple):
    name: str
    content: bytes
    content_type: str
    alt: str = ""


@dataclass(frozen=True, slots=True)
class Body:
    fields: Json
    uploads: tuple[Upload, ...] = ()

    def adding(self, **fields: object) -> "Body":
        return Body({**self.fields, **fields}, self.uploads)


def body_of(message: Outgoing) -> Body:
    """Every part is named even when empty, so that an edit leaves nothing of the old message."""
    uploads = []
    if message.image:
        uploads.append(Upload("chiabai.png", message.image.png, "image/png", message.image.alt))
    if message.file:
        uploads.append(Upload(message.file.name, message.file.content, "application/octet-stream"))
    (content, *descriptions), is_whole = _pages(message.text)
    if not is_whole:
        uploads.append(Upload("chiabai.txt", str(message.text).encode(), "text/plain"))
    fields = {
        "content": content,
        "embeds": [{"description": text} for text in descriptions if text.strip()],
        "components": [
            {
                "type": _ACTION_ROW,
                "components": [
                    {"type": _BUTTON, "style": _GREY, "label": b.label, "custom_id": b.data}
                    for b in row
                ],
            }
            for row in message.buttons
        ],
        "attachments": [
            {"id": str(place), "filename": upload.name}
            | ({"description": upload.alt} if upload.alt else {})
            for place, upload in enumerate(uploads)
        ],
        "allowed_mentions": {"parse": []},
    }
    return Body(fields, tuple(uploads))


def text_only(message: Outgoing) -> Outgoing:
    return replace(message, image=None, file=None)


def _pages(text: Text) -> tuple[list[str], bool]:
    """The content, then each embed's description; and whether they hold all of the text."""
    whole = markdown(text.spans)
    length = utf16_length(whole)
    if length <= _CONTENT_ROOM:
        return [whole], True
    if length <= _EMBED_ROOM:
        return ["", whole], True
    for whole_lines in (True, False):
        content, rest = take(text.spans, _CONTENT_ROOM, whole_lines=whole_lines)
        first, rest = take(rest, _EMBED_ROOM, whole_lines=whole_lines)
        room = min(_EMBED_ROOM, _ALL_EMBEDS_ROOM - utf16_length(first))
        second, rest = take(rest, room, whole_lines=whole_lines)
        if not rest:
            break
    return [content, first, second], not rest

"""What Telegram refuses: broken HTML, anything past a limit, and fields that its spec lacks."""

import json
import os
import re
import struct
from functools import cache
from html import unescape
from pathlib import Path

_TAGS = {"b", "strong", "i", "em", "u", "s", "a", "code", "pre", "blockquote", "tg-spoiler"}
_SCALARS = {
    "Integer": int,
    "String": str,
    "Boolean": bool,
    "Float": int | float,
    "InputFile": bytes,
}
# A request's values are all text. These are the ones that are not JSON.
TEXT_FIELDS = {
    *("text", "caption", "parse_mode", "callback_query_id", "url"),
    *("secret_token", "language_code", "action", "photo", "document"),
}


class Refusal(Exception):
    def __init__(self, status, description, **parameters):
        super().__init__(description)
        self.status, self.description, self.parameters = status, description, parameters


class Violation(Refusal):
    """A refusal that a correct bot never meets."""

    def __init__(self, description):
        super().__init__(400, f"Bad Request: {description}")


def require(condition, description):
    if not condition:
        raise Violation(description)


def units(text):
    return len(text.encode("utf-16-le")) // 2


def read_text(source, parse_mode, limit):
    """The text as shown, and its entities as (tag, text) pairs."""
    text, entities = (source, []) if parse_mode is None else _read_html(source, parse_mode)
    require(units(text) <= limit, "message is too long")
    require(len(entities) <= 100, "too many entities")
    return text, entities


def _read_html(source, parse_mode):
    require(parse_mode == "HTML", "unsupported parse_mode")
    text, entities, opened = "", [], []
    for place, piece in enumerate(re.split(r"(<[^<>]*>)", source)):
        if place % 2 == 0:
            stray = re.search(r"[<>]|&(?!(lt|gt|amp|quot|#\d+|#x[0-9a-fA-F]+);)", piece)
            require(not stray, "can't parse entities: unescaped character")
            text += unescape(piece)
        elif piece.startswith("</"):
            require(opened and opened[-1][0] == piece[2:-1], "can't parse entities: unmatched tag")
            tag, start = opened.pop()
            entities.append((tag, text[start:]))
        else:
            tag = piece[1:-1].partition(" ")[0]
            require(tag in _TAGS, "can't parse entities: unsupported start tag")
            opened.append((tag, len(text)))
    require(not opened, "can't parse entities: can't find end tag")
    return text, entities


def read_keyboard(markup):
    rows = markup["inline_keyboard"] if markup else []
    require(sum(map(len, rows)) <= 100 and all(len(row) <= 8 for row in rows), "too many buttons")
    for button in (button for row in rows for button in row):
        require(button["text"].strip(), "button text is empty")
        require(("url" in button) != ("callback_data" in button), "text buttons are unallowed")
        if "url" in button:
            link = r"https://t\.me/\w+(\?start=[A-Za-z0-9_-]{1,64})?"
            require(re.fullmatch(link, button["url"]), "BUTTON_URL_INVALID")
        else:
            require(1 <= len(button["callback_data"].encode()) <= 64, "BUTTON_DATA_INVALID")
    return rows


def check_photo(png):
    require(isinstance(png, bytes) and png.startswith(b"\x89PNG"), "IMAGE_PROCESS_FAILED")
    width, height = struct.unpack(">II", png[16:24])
    fits = width + height <= 10_000 and max(width, height) <= 20 * min(width, height)
    require(fits, "PHOTO_INVALID_DIMENSIONS")
    require(len(png) <= 10_000_000, "file is too big")


@cache
def spec():
    folder = os.environ.get("CHIABAI_TEST_SPECS")
    return json.loads(Path(folder, "telegram-api.json").read_bytes()) if folder else None


def check_against_spec(method, fields):
    if spec():
        fault = _fault(fields, spec()["methods"][method])
        require(not fault, f"{method} departs from the spec at {fault}")


def _fault(value, shape):
    known = {field["name"]: field for field in shape.get("fields", ())}
    missing = [name for name, field in known.items() if field["required"] and name not in value]
    return missing or [
        name
        for name, given in value.items()
        if name not in known or not any(_is_a(given, kind) for kind in known[name]["types"])
    ]


def _is_a(value, kind):
    if kind in _SCALARS:
        return isinstance(value, _SCALARS[kind])
    if kind.startswith("Array of "):
        return isinstance(value, list) and all(_is_a(item, kind[9:]) for item in value)
    shape = spec()["types"][kind]
    if "subtypes" in shape:
        return any(_is_a(value, subtype) for subtype in shape["subtypes"])
    return isinstance(value, dict) and not _fault(value, shape)

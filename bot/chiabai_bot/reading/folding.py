"""One spelling for all the ways that a word gets typed."""

import difflib
import re
import unicodedata
from collections.abc import Iterable
from functools import cache

from chiabai_config.catalogue import LANGUAGES, catalogue


def fold(text: str) -> str:
    """Lower case and half-width, with no accents, emoji selectors or invisible characters."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text).lower().replace("đ", "d").replace("ð", "d")
    return "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cf", "Cs"))


def squash(text: str) -> str:
    """Folded, with no separators: `Hoàn lại`, `hoan_lai` and `HOANLAI` are one word."""
    return re.sub(r"[\s_.\-]+", "", fold(text))


@cache
def spellings(*keys: str) -> tuple[str, ...]:
    """Every language's words under these catalogue keys, squashed."""
    entries = [catalogue(language).get(key, ()) for language in LANGUAGES for key in keys]
    words = (w for entry in entries for w in ((entry,) if isinstance(entry, str) else entry))
    return tuple(map(squash, words))


def nearest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    return next(iter(difflib.get_close_matches(word[:40], list(known), n=1, cutoff=cutoff)), None)

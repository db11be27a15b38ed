"""Markup: the LaTeX, Markdown, HTML and page furniture that come with a pasted exercise."""

import html
import re
import unicodedata

from chiabai_bot.cards.reading.vocabulary import spell_out_signs
from chiabai_bot.features.odds.reading.lexicon import any_phrase_of, is_a_word_of

_LATEX = {
    **dict.fromkeys(("cup", "bigcup", "lor", "vee"), "∪"),
    **dict.fromkeys(("cap", "bigcap", "land", "wedge"), "∩"),
    **dict.fromkeys(("mid", "vert"), "|"),
    **dict.fromkeys(("le", "leq", "leqslant"), "≤"),
    **dict.fromkeys(("ge", "geq", "geqslant"), "≥"),
    **dict.fromkeys(("cdots", "ldots", "dots"), "..."),
    **dict.fromkeys(("left", "right", "big", "Big", "bigl", "bigr", "middle", "limits"), ""),
    **dict.fromkeys(("quad", "qquad", "displaystyle", "rm", "bf", "it", "noindent"), " "),
    **dict.fromkeys(("newline", "par"), "\n"),
    "item": "\n- ",
    "sigma": "σ",
    "Omega": "Ω",
    "Pr": "P",
    "neg": "¬",
    "prime": "'",
    "approx": "≈",
    "ne": "≠",
    "neq": "≠",
    "lt": "<",
    "gt": ">",
    "in": "∈",
    "spadesuit": "♠",
    "heartsuit": "♥",
    "diamondsuit": "♦",
    "clubsuit": "♣",
}
_FONTS = r"text[a-z]{0,2}|math[a-z]{2,3}|operatorname|emph|mbox|underline|boldsymbol|rm"
_BRACED = re.compile(r"\s*\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}")
_ANSWER_MACROS = r"\\(?:loigiai|shortans(?:\[[^\]]{0,20}\])?)\s*\{"
_BARRED = r"\\(?:overline|bar)(?: ?\{ ?[A-H][0-9]? ?\}| [A-H])"
_GAP = r"(?:\\[,;! ]| ){0,3}"
_FUNCTION = r"\b(?:[PEVD]|Var)\("
_BAR = "[\u0304\u0305]"
_SLANTED = str.maketrans("⩾⩽", "≥≤")
_INLINE_BULLET = r" [-+–•] (?=\w)"
_SMILEY = re.compile(r"(?<![\w(])[:=]-?(?:\(+|\)+|v)(?=\s*$)|\^\^|[😀-🙏🤔🥲🥹🥺]")
_INLINE_TAGS = "b|i|u|em|strong|span|sub|sup|font|code"
_BLOCK_TAGS = "p|br|div|li|ol|ul|h[1-6]"


def plain_text(typed: str) -> str:
    """The text as it would be read aloud from the page."""
    text = _single_spaced(_plain_characters(_without_html(_single_spaced(typed))))
    text = _single_spaced(_without_latex(_without_exam_macros(text)))
    text = _plain_spelling(_without_markdown(_plain_signs(text)))
    return _single_spaced(_without_furniture(text))


def _single_spaced(text: str) -> str:
    """Without blank lines and runs of spaces, which would make the patterns slow."""
    return "\n".join(filter(None, (" ".join(line.split()) for line in text.splitlines())))


def _without_html(text: str) -> str:
    """`<p>Draw&nbsp;a <b>card</b></p>`"""
    text = re.sub(r"<span [^<>]*overline[^<>]*>([^<>]*)</span>", r"\\overline{\1}", text)
    text = re.sub(r"<u>(>|&gt;)</u>|>_", "≥", re.sub(r"<u>(<|&lt;)</u>|<_", "≤", text))
    text = re.sub(r"<li>\s*", "\n- ", text)
    text = re.sub(rf"</?(?:{_BLOCK_TAGS})(?: [^<>]*=[^<>]*)? ?/?>", "\n", text)
    text = re.sub(rf"</?(?:{_INLINE_TAGS})(?: [^<>]*=[^<>]*)?>", " ", text)
    return re.sub(r"&#?\w{1,8};", lambda entity: html.unescape(entity[0]), text)


def _plain_characters(text: str) -> str:
    """One form of each letter, quote and dash. A bar over a capital becomes `¬`."""
    text = text.replace("ᶜ", "'").replace("´", "'")
    text = re.sub("[Ⓐ-Ⓕ]", r"\g<0>.", re.sub("[ⓐ-ⓗ①-⑨]", r"\g<0>)", text))
    text = text.translate(_SLANTED)
    # Folded, `1½` would be 11/2 and `52²` would be 522.
    text = re.sub("(?<=[0-9])(?=[¼-¾⅐-⅞])", " ", re.sub("(?<=[0-9])(?=[²³⁴-⁹])", "^", text))
    text = _with_bars_as_signs(unicodedata.normalize("NFKD", spell_out_signs(text)))
    text = unicodedata.normalize("NFC", text)
    unseen = (c for c in set(text) if unicodedata.category(c) in ("Cf", "Cs", "Mn"))
    text = text.translate(dict.fromkeys(map(ord, unseen)))
    text = text.replace("’", "'").replace("′", "'").replace("\r", "").replace("\u2044", "/")
    text = text.replace("``", "“").replace("''", "”").replace("∣", "|")
    return text.replace("—", " – ").replace(" -- ", " – ")


def _with_bars_as_signs(text: str) -> str:
    """Copied from a page, a bar may stand after its letter. Over a formula, its reach is lost."""
    if not re.search(f"{_BAR}|―", text):
        return text
    text = re.sub(rf"([A-Z]){_BAR}?([0-9]?){_BAR}", r"¬\1\2", text)
    text = re.sub(rf"(?<=[(|]) ?([A-Z][0-9]?)(?: +{_BAR}|―)(?= ?[)|∩∪])", r"¬\1", text)
    return re.sub(rf"(?<![a-z]){_BAR}|(?<=[A-Z])―|―(?=[A-Z]\b)", "⎺", text)


def _without_exam_macros(text: str) -> str:
    r"""The `\choice`, `\shortans` and `\loigiai` of ex_test, in which Vietnamese teachers write."""
    if "\\" not in text:
        return text
    text = re.sub(r"(?m)(?<=[}\]])%.*|^%.*|\\True\b", "", text)
    text = re.sub(r"(\\begin\{(?:enumEX|multicols)\})(?:\[[^\]]*\])?\{[0-9]\}", r"\1", text)
    text = re.sub(rf"{_ANSWER_MACROS}\s*\}}", "", text)
    text = re.sub(_ANSWER_MACROS, "\nLời giải\n", text)
    before, *macro = re.split(r"\\choice(TFt?)?(?:\[[^\]]*\])?", text, maxsplit=1)
    if not macro:
        return text
    are_claims, rest = macro
    for label in ("a)", "b)", "c)", "d)") if are_claims else ("A.", "B.", "C.", "D."):
        if choice := _BRACED.match(rest):
            before, rest = f"{before}\n{label} {choice[1]}", rest[choice.end() :]
    return f"{before}\n{rest}"


def _without_latex(text: str) -> str:
    r"""`$P\left( {\overline A} \right) = \dfrac{1}{{13}}$` is `P( ¬A ) = 1/13`."""
    text = re.sub(r":math:`([^`]*)`", r"$\1$", text)  # reStructuredText
    if not re.search(r"[\\$^_{~]", text):
        return text
    text = re.sub(r"\\(?:begin|end)\{[a-z*]+\}(?:\[[^\]]*\])?|\\\\", "\n", text)
    # `A \ B` is a difference, unless it is typed for the bar of a condition.
    if not re.search(rf"(?i){any_phrase_of('CONDITIONAL')}", text):
        text = re.sub(r"(?<=\b[A-H]) ?\\(?:setminus|backslash)? ?(?=[A-H]\b)", " ∩ ¬", text)
    text = re.sub(rf"(?<=\))\\[,!](?={_FUNCTION})", "", text)
    text = re.sub(r"\\(?:colorbox|textcolor)\s*\{\w+\}", r"\\text", text)
    text = re.sub(r"\\item\s*\[([^\]]*)\]", r"\n\1", text)
    text = re.sub(r"\\(?:left|right)\.", "", text).replace("{,}", ",").replace("$$", "$")
    for _ in range(2):
        text = re.sub(rf"\\(?:{_FONTS})\s*\{{([^{{}}]*)\}}", r"\1", text)
        text = re.sub(r"\{\s*(\{[^{}]*\})\s*\}", r"\1", text)
    text = re.sub(r"(?<=[A-Z])_(?:\{([0-9])\}|([0-9]))(?![0-9]|\^\{?[0-9])", r"\1\2", text)
    # Side by side, `A\overline{B}` and `\overline{A}B` are intersections.
    text = re.sub(rf"({_BARRED}){_GAP}(?={_BARRED}|[A-H][0-9]?\b)", r"\1 ∩ ", text)
    text = re.sub(rf"(\b[A-H][0-9]?){_GAP}(?={_BARRED})", r"\1 ∩ ", text)
    text = re.sub(r"\\(?:overline|bar)(?:\s*\{\s*(\w\d?)\s*\}| (\w))", r"¬\1\2", text)
    text = re.sub(r"\\(?:overline|bar)\s*\{([^{}]*)\}", r"¬(\1)", text)
    text = re.sub(r"(?<=[A-Z0-9)}]) ?\^(?:[cC']|\{(?:[cC']|\\prime)\})", "'", text)
    text = re.sub(r"(?<=[0-9])\^\{?(st|nd|rd|th)\}?", r"\1", text)
    text = re.sub(
        r"\$?\\binom\{52\}\{([0-9]+)\}\$?(?= (?:possible |poker |bridge )*hands)", r"\1 card", text
    )
    term = r"\s*(?:\{\s*([0-9]+|[a-z])\s*\}|([0-9]))"
    text = re.sub(rf"\\[cdt]?frac{term}{term}", r"\1\2/\3\4", text)
    text = re.sub(r"\\([A-Za-z]+)", lambda found: _LATEX.get(found[1], found[0]), text)
    text = re.sub(r"\(\s*\{([^{}]*)\}\s*\)", r"(\1)", text)
    text = re.sub(r"(?<![\\^_}a-z])\{\s*(\w+)\s*\}", r"\1", text)
    # In `you win $5 or lose $1` the signs are money.
    text = re.sub(r"(?<!\\)\$(?![0-9]+[ ,.][^$]{6})([^$]*)(?<![\\ ])\$", r"\1", text)
    text = re.sub(r"(?<![\\\w])\$ ([^$]{1,30}) \$(?![0-9])", r"\1", text)
    text = re.sub(r"\\[()\[\],;:! ]|(?<=\w)~(?=\w)", " ", text)
    return re.sub(r"\\([.${}%#*_-])", r"\1", text)


def _plain_signs(text: str) -> str:
    """Signs as a keyboard has them, which would otherwise pass for punctuation."""
    text = text.replace("!=", "≠").replace("=<", "≤")
    text = re.sub(r"=> ?(?=[0-9]+\b(?![/.,][0-9]))", "≥", text)
    text = re.sub(r"(?<=[0-9]) ?\* ?(?=[0-9])", " × ", text)
    text = re.sub(r"(?<![\w)])[-–−]\$(?=[0-9])", "$-", text)
    # The dot of `P(A).P(B)` multiplies, and the dash of `P(A) - P(B)` starts no new question.
    call = rf"({_FUNCTION}(?:[^()]|\([^()]*\))*\))"
    text = re.sub(rf"{call}(?:\.?| \. ?| ?\* ?)(?={_FUNCTION})", r"\1 × ", text)
    text = re.sub(rf"{call} ?[-–] ?(?={_FUNCTION})", r"\1 − ", text)
    text = re.sub(r"(?<=[(| ][A-H])\*(?= ?[)|])", "∗", text)
    # A prime that is set apart, or typed as another mark.
    name = r"((?<![\w`‘'])[A-Z]{1,3}[0-9]?|\))"
    return re.sub(rf"{name}(?: ?[‘`](?= ?[)|∩∪])|‘(?!\w)| '(?![\w']))", r"\1'", text)


def _without_markdown(text: str) -> str:
    """`> **Find** the _chance_`. Every kind of bullet becomes `-`."""
    # `>2 aces` is no quotation.
    count = re.fullmatch(r"> ?(\w+) [^\n.?]{0,160}(?:\.|\?[^\n.?]{0,20})?", text)
    if not (count and (count[1].isdigit() or is_a_word_of("NUMBER", count[1]))):
        text = re.sub(r"(?m)^[ \t]*(?:>+|#{1,6}(?=\s)|[-=*]{3,}$)", "", text)
    text = re.sub(
        r"(?m)^[ \t]*(?:[*+–][ \t]|-[ \t](?=\[)|[•●○◦▪■·‣➢►])[ \t]*(?:\[[ x]\] ?)?", "- ", text
    )
    # Discord's question box runs the lines of a list together.
    if re.search(rf":{_INLINE_BULLET}.*[.;?]{_INLINE_BULLET}", text):
        text = re.sub(rf"(?<=[:.;?]){_INLINE_BULLET}", "\n- ", text)
    text = re.sub(r"(?<=[^\W\d]{2})\*+(?=[^\W\d]{2})", " ", text).replace("*", "")
    text = re.sub(r"_{2,}|[◻□☐]|\.{4,}", " ", text)  # A blank for the answer.
    return re.sub(r"(?<![A-Za-z0-9])_|(?<=[^\W\d]|\.)_(?![0-9{])", "", text)


def _plain_spelling(text: str) -> str:
    """Full stops that end no sentence, and dashes that are only hyphens."""
    text = re.sub(r"(?<![\w)'])'(\w[^'\n]{2,200})'(?!\w)", r"“\1”", text)  # No primes.
    text = re.sub(r"(?i)\bi\.\s?e\b\.?", "ie", text)
    text = re.sub(r"(?i)\be\.\s?g\b\.?", "eg", text)
    text = re.sub(r"(?i)\bd\.p\b", "dp", text)
    text = re.sub(r"(?i)\b(đúng|true) ?[,/–-] ?(sai|false)\b", r"\1 \2", text)
    text = re.sub(r"(?i)\b(mr|mrs|ms|dr|viz|approx|vs)\.", r"\1", text)
    text = re.sub(r"(?i)\bno\.(?= of\b)", "number", text)
    text = re.sub(r"(?<=[a-z]{4})\s?[-–]\s(?=[a-z]+ed\b)", " ", text)  # `well - shuffled`
    # `52 - card` and `tú - lơ - khơ`
    return re.sub(r"(?<=[0-9]) ?- ?(?=[a-z]{4}\b)|(?<=ú) ?[-–] ?(?=l)|(?<=ơ) - (?=kh)", " ", text)


def _without_furniture(text: str) -> str:
    """`§ 2.1`, `(2 marks)`, `[3]` and `(see below)`."""
    text = re.sub(r"\(?§ ?[0-9.]+\)?", "", text)
    marks = rf"[0-9][0-9.,]{{0,3}}\s*{any_phrase_of('MARKS')}"
    # Not the `(10 points)` that follows a card's name.
    text = re.sub(rf"(?i)(?<![^\W\d])(?<![^\W\d] )[(\[]\s*{marks}\s*[)\]]", " ", text)
    text = re.sub(
        rf"(?im)\[{marks}\]|\[[0-9]{{1,2}} ?M\]|(?<=\s)\[[0-9]{{1,2}}\](?=[ .?]*$)", " ", text
    )
    text = re.sub(r"(?m)\([0-9][0-9.,]{0,3} ?(?:đ|marks?)\)(?=[ .?]*$)", " ", text)
    label = f"(?:{any_phrase_of('TOTAL')}|{any_phrase_of('BOOK')})"
    text = re.sub(rf"(?i)[(\[]{label}[^()\[\]]{{0,30}}{marks}[)\]]", " ", text)
    figure = rf"{any_phrase_of('ILLUSTRATED')}\.?[ 0-9.]*|(?:hình |h\.) ?[0-9][0-9.]*"
    text = re.sub(rf"(?i)\((?:{figure})\)", "", text)
    # Labels in a row, as in `trong mỗi ý a), b), c), d)`, only refer to the parts.
    text = re.sub(r"(?<= )\(?a\)(?:, \(?[b-e]\)){2,4}", "", text)
    return _SMILEY.sub("", text)

"""What the reader of probability questions takes a text to mean."""

from chiabai_bot.features.odds.reading import Exercise, OpenPart, read_exercise
from chiabai_bot.features.odds.reading.normal_form import normal_form


def meaning(text):
    """None unless the text has one reading."""
    outcome = read_exercise(text)
    if not isinstance(outcome, Exercise) or any(isinstance(p, OpenPart) for p in outcome.parts):
        return None
    return [normal_form(part.problem) for part in outcome.parts]

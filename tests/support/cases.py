"""The tables of inputs and right answers in tests/cases."""

from pathlib import Path


def read_cases(name):
    """The rows under the heading, each a tuple of its cells."""
    text = (Path(__file__).parents[1] / "cases" / name).read_text(encoding="utf-8")
    return [tuple(line.split("\t")) for line in text.splitlines()[1:] if line]

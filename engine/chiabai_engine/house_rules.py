"""Every game's house rules as one value."""

from dataclasses import dataclass, field

from chiabai_engine.lieng import Rules as LiengRules
from chiabai_engine.maubinh.rules import Rules as MaubinhRules


@dataclass(frozen=True, slots=True)
class HouseRules:
    lieng: LiengRules = field(default_factory=LiengRules)
    maubinh: MaubinhRules = field(default_factory=MaubinhRules)

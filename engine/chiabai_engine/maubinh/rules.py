"""Mậu binh's house rules."""

from dataclasses import dataclass
from enum import Enum


class Wheel(Enum):
    """Where A-2-3-4-5 ranks among straights, and among straight flushes."""

    LOWEST = "lowest"
    SECOND = "second"


@dataclass(frozen=True, slots=True)
class Rules:
    wheel: Wheel = Wheel.LOWEST
    naturals: bool = True
    bonuses: bool = True
    sweep: bool = True
    sweep_all: bool = True


DEFAULT_RULES = Rules()

"""Timing two things beside each other, and reporting their ratio against a target."""

import time
from collections.abc import Callable


def best_times(*jobs: Callable[[], object], rounds: int = 7) -> list[float]:
    """Each job's shortest run in seconds. They take turns, so that noise falls on all alike."""
    best = [float("inf")] * len(jobs)
    for _ in range(rounds):
        for place, job in enumerate(jobs):
            started = time.perf_counter()
            job()
            best[place] = min(best[place], time.perf_counter() - started)
    return best


def report(what: str, value: float, target: float, unit: str = "×", at_most: bool = False) -> None:
    met = value <= target if at_most else value >= target
    bound = "at most" if at_most else "at least"
    print(f"{what}: {value:,.3f}{unit} ({bound} {target:,g}{unit}: {'met' if met else 'MISSED'})")

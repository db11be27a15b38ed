"""Five hands of five cards, drawn and encoded, beside the same picture as a default RGB PNG.

The baseline is given its pixels ready made and pays only for Pillow's default encoding, so no way
of drawing in RGB could do better. Ours pays for layout, drawing and encoding, with its cards
cached as they are on a running bot; the first picture of a process is timed apart.
"""

import io
import random
import time

from PIL import Image

from benchmarks.timing import best_times, report
from chiabai_bot.describing.showdowns import tell_poker
from chiabai_bot.pictures.scenes import HandsScene
from chiabai_bot.wording import Say
from chiabai_engine import poker
from chiabai_engine.cards import STANDARD_CARDS

DEALS = 50
NAMES = ("Lan", "Minh Anh", "Hoa", "Tuấn", "Phương")


def five_hands(seed: int) -> HandsScene:
    say = Say("vi")
    cards = random.Random(seed).sample(STANDARD_CARDS, 25)
    showdown = poker.showdown([cards[first : first + 5] for first in range(0, 25, 5)])
    return tell_poker(showdown, NAMES, say).scene("Poker · 5 người", say)


def default_png(image: Image.Image) -> bytes:
    encoded = io.BytesIO()
    image.save(encoded, "PNG")
    return encoded.getvalue()


def main() -> None:
    scenes = [five_hands(seed) for seed in range(DEALS)]
    started = time.perf_counter()
    scenes[0].draw(four_colour=False)
    print(f"first picture, nothing cached: {(time.perf_counter() - started) * 1000:.0f} ms")

    ours = [scene.draw(four_colour=False) for scene in scenes]
    images = [Image.open(io.BytesIO(png)).convert("RGB") for png in ours]
    theirs = [default_png(image) for image in images]
    our_time, their_time = best_times(
        lambda: [scene.draw(four_colour=False) for scene in scenes],
        lambda: [default_png(image) for image in images],
    )
    for what, seconds, pngs in (("ours", our_time, ours), ("default RGB PNG", their_time, theirs)):
        kilobytes = sum(map(len, pngs)) / DEALS / 1000
        print(f"{what}: {seconds / DEALS * 1000:.2f} ms and {kilobytes:.1f} kB a picture")
    report("faster than a default RGB PNG", their_time / our_time, 4)
    report("smaller than a default RGB PNG", sum(map(len, theirs)) / sum(map(len, ours)), 2)
    report("largest picture", max(map(len, ours)) / 1000, 100, " kB", at_most=True)


if __name__ == "__main__":
    main()

"""Remakes docs/images from the bot's own replies: `python scripts/make_readme_pictures.py`.

Every command is seeded or has its cards spelled out, so the same code gives the same pictures.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
COMMANDS = {
    "deal": "/deal Lan, Minh, Hoa seed=379",
    "lieng": "/lieng Lan, Minh, Hoa, Tuấn seed=5",
    "draw": "/draw 10 jokers=2 seed=3",
    "maubinh": "/maubinh Lan, Minh, Hoa, Tuấn seed=1",
    "arrange": "/arrange As Ad Kh Kc Qh 9h 9s 8d 7h 6c 5s 4h 2d",
    "odds": "/odds at least 2 hearts in 5",
    "simulate": "/simulate at least 1 ace in 5 seed=1",
}
SUFFIXES = {"en": "", "vi": ".vi"}


def ask(command: str, language: str, folder: Path) -> Path:
    """The picture in the reply, from a bot with an empty database and default settings."""
    environment = {k: v for k, v in os.environ.items() if not k.startswith("CHIABAI_")}
    environment["CHIABAI_DATABASE_URL"] = f"sqlite:///{folder / 'chiabai.db'}"
    program = Path(sys.executable).with_name("chiabai")
    run = subprocess.run(
        [program, "ask", "--json", "--lang", language, "--pictures", folder, command],
        capture_output=True,
        encoding="utf-8",
        env=environment,
        cwd=folder,
    )
    if run.returncode == 0:
        for message in json.loads(run.stdout)["messages"]:
            if message["picture"]:
                return Path(message["picture"])
    raise LookupError(f"{command} ({language}) gave no picture: {run.stdout}{run.stderr}")


def main() -> None:
    IMAGES.mkdir(parents=True, exist_ok=True)
    failures = []
    for name, command in COMMANDS.items():
        for language, suffix in SUFFIXES.items():
            target = IMAGES / f"{name}{suffix}.png"
            with tempfile.TemporaryDirectory() as folder:
                try:
                    with Image.open(ask(command, language, Path(folder))) as picture:
                        picture.save(target, optimize=True)
                except LookupError as failure:
                    failures.append(str(failure).strip())
                    continue
            print(f"{target.name}: {command} ({target.stat().st_size / 1000:.0f} kB)")
    if failures:
        sys.exit("\n".join(failures))


if __name__ == "__main__":
    main()

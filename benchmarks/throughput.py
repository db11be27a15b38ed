"""`/deal 5` through the real process, beside a bare bot on the same library."""

import asyncio
import statistics
import sys
import time
from contextlib import AsyncExitStack
from pathlib import Path

from benchmarks.rig import WARM_UP_SECONDS, Chat, Rig, rig
from benchmarks.timing import report

CHATS = 32
EACH = 25
ROUNDS = 5

BARE = {"discord": ("discord",), "telegram": ("telegram", "telegram-aiohttp")}


async def burst(bot: Rig, chats: list[Chat]) -> tuple[float, float]:
    """Replies a second with one command always open in each chat, and CPU seconds for each."""

    async def keep_asking(chat: Chat) -> None:
        for _ in range(EACH):
            await chat.ask("Lan", "deal", players="5")

    started, cpu = time.monotonic(), bot.cpu_seconds()
    await asyncio.gather(*map(keep_asking, chats))
    replies = CHATS * EACH
    return replies / (time.monotonic() - started), (bot.cpu_seconds() - cpu) / replies


async def compare(platform: str) -> None:
    async with AsyncExitStack() as stack:
        ours = await stack.enter_async_context(rig(platform))
        bots = {"text": ours, "picture": ours}
        for name in BARE[platform]:
            command = (sys.executable, "-P", str(Path(__file__).with_name("bare_bots.py")), name)
            bots[f"bare {name}"] = await stack.enter_async_context(rig(platform, command=command))
        chats = {name: [bot.chat(platform) for _ in range(CHATS)] for name, bot in bots.items()}
        await asyncio.sleep(WARM_UP_SECONDS)
        for chat in chats["text"]:
            await chat.ask("Lan", "settings", key="pictures", value="no")
        # They take turns, and the first round only warms them up.
        runs = [
            {n: await burst(bot, chats[n]) for n, bot in bots.items()} for _ in range(ROUNDS + 1)
        ]

    rates = {name: statistics.median(run[name][0] for run in runs[1:]) for name in bots}
    for name, rate in rates.items():
        cpu = statistics.median(run[name][1] for run in runs[1:])
        print(f"{platform}, {name}: {rate:,.0f} a second, {cpu * 1000:.2f} ms of CPU each")
    for name in BARE[platform]:
        report(f"text against bare {name}", rates["text"] / rates[f"bare {name}"], 0.6)
        report(f"picture against bare {name}", rates["picture"] / rates[f"bare {name}"], 0.25)


if __name__ == "__main__":
    for chosen in sys.argv[1:] or BARE:
        asyncio.run(compare(chosen))

"""Many presses at once, from one person or one group."""

import asyncio

from chiabai_adapters.telegram import intake
from chiabai_bot.exchange import Outcome
from tests.support.fake_telegram import FakeTelegram
from tests.support.fake_telegram_running import in_process


async def test_a_group_that_keeps_pressing_holds_up_no_other(dispatcher, monkeypatch):
    monkeypatch.setattr(intake, "MOST_IN_FLIGHT", 64)
    async with FakeTelegram() as telegram, in_process(telegram, dispatcher, telegram_pacing=True):
        busy = telegram.group()
        drawn = await busy.ask("/draw")
        presses = [drawn.press("Draw again", telegram.person(f"P{n}")) for n in range(100)]
        assert "Poker" in (await telegram.group().ask("/deal")).text
        assert "please wait" in (await presses[-1]).text


async def test_one_persons_taps_keep_their_order_through_a_stall(running, group, lan, script):
    drawn, finished = await group.ask("/draw", lan), []

    async def step(incoming):
        await asyncio.sleep(2.1 if incoming.content.data == "0" else 0)
        finished.append(incoming.content.data)
        return Outcome(None)

    script.extend([step] * 5)
    for press in [drawn.press_data(str(n), lan) for n in range(5)]:
        await press
    await group.telegram.until(lambda: len(finished) == 5)
    assert finished == list("01234")

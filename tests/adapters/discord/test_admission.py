import asyncio

from chiabai_adapters.discord import admission
from chiabai_adapters.discord.admission import Admission


async def test_slow_work_gives_its_place_to_the_next(monkeypatch):
    monkeypatch.setattr(admission, "WORKING_AT_ONCE", 1)
    monkeypatch.setattr(admission, "TURN_SECONDS", 0.01)
    gate, second_ran = Admission(), asyncio.Event()

    async def second():
        second_ran.set()

    async with asyncio.timeout(10):
        await asyncio.gather(gate.in_turn(second_ran.wait), gate.in_turn(second))


async def test_work_waits_for_acknowledgements_but_never_for_ever(monkeypatch):
    monkeypatch.setattr(admission, "ACKNOWLEDGING_AT_ONCE", 1)
    gate = Admission()
    async with gate.acknowledging, asyncio.timeout(10):
        work = asyncio.create_task(gate.in_turn(lambda: asyncio.sleep(0, "done")))
        for _ in range(10):
            await asyncio.sleep(0)
        assert not work.done()
        assert await work == "done"


async def test_a_long_queue_is_deferred_at_once_and_a_full_one_is_told_so(
    discord, script, lan, monkeypatch
):
    limits = {"WORKING_AT_ONCE": 1, "TURN_SECONDS": 30, "LONG_QUEUE": 1, "MOST_WAITING": 2}
    for name, value in limits.items():
        monkeypatch.setattr(admission, name, value)
    script.says("cards")
    script.release.clear()
    working, waiting, deferred, refused = [lan.send_slash("deal") for _ in range(4)]
    await discord.until(lambda: deferred.acknowledgement and refused.message)
    assert "very busy" in refused.text
    assert not refused.message.is_public
    assert len(script.received) == 1

    script.release.set()
    await discord.until(lambda: all(each.message for each in (working, waiting, deferred)))
    assert [each.acknowledgement for each in (working, waiting, deferred)] == [4, 4, 5]

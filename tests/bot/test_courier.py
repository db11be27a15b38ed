"""Public messages and deadlines when the platform, the process or the chat fails."""

import asyncio
from contextlib import closing

import pytest

from chiabai_adapters.storage.sql_store import open_store
from chiabai_bot.chats import Chat, Reach
from chiabai_bot.exchange import ChatGone, MaybeSent, MessageGone, Unreachable
from chiabai_bot.store import StoreUnavailable
from chiabai_engine.tables.state import Stage
from tests.bot.table.playing import board, finish, seated, started, stored
from tests.support.chat import Room


@pytest.fixture
def store(database_url):
    with closing(open_store(database_url)) as opened:
        yield opened


def raising(error):
    async def fail(*arguments):
        raise error

    return fail


def restarted(make_bot, chat, downtime):
    chat.bot.clock.now += downtime
    bot = make_bot(clock=chat.bot.clock)
    bot.messages = chat.bot.messages
    return Room(bot, chat.chat)


async def test_an_outage_costs_one_edit_and_no_ones_time(chat, monkeypatch):
    await seated(chat, "poker")
    with monkeypatch.context() as patch:
        patch.setattr(chat.bot, "edit", raising(Unreachable()))
        for name in ("Hoa", "Nam"):
            await chat.press("join", name)
        await chat.press("start", "Lan")
        await chat.bot.wait(500)
    (edited,) = await chat.bot.wait(5)
    assert "⏳ Nam" in edited.text
    assert await chat.bot.wait(119) == []


async def test_a_deleted_message_is_posted_again(chat, monkeypatch):
    await seated(chat, "poker")
    monkeypatch.setattr(chat.bot, "edit", raising(MessageGone()))
    (posted,) = (await chat.press("join", "Hoa")).public
    assert (posted.edits, "Hoa" in posted.text) == (0, True)


async def test_a_post_that_may_have_arrived_is_not_repeated(chat, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(chat.bot, "post", raising(MaybeSent()))
        await chat.send("/table poker")
    assert await chat.bot.wait(60) == []
    assert len((await chat.send("/table")).public) == 1


async def test_a_chat_that_shuts_the_bot_out_is_left_alone_and_loses_nothing(chat, monkeypatch):
    await seated(chat, "poker")
    with monkeypatch.context() as patch:
        patch.setattr(chat.bot, "edit", raising(ChatGone()))
        await chat.press("join", "Hoa")
    assert await chat.bot.wait(600) == []
    assert "Hoa" in (await chat.send("/table")).public[0].text


async def test_a_table_that_can_never_be_shown_again_still_closes(chat, monkeypatch):
    await seated(chat, "poker")
    monkeypatch.setattr(chat.bot, "edit", raising(ChatGone()))
    await chat.press("start", "Lan")
    for _ in range(2):
        await chat.bot.wait(3_601)
    assert stored(chat) is None


async def test_a_deadline_that_passed_while_no_move_could_be_saved_gets_grace(chat, monkeypatch):
    def full():
        raise StoreUnavailable("database or disk is full")

    await started(chat, "poker")
    with monkeypatch.context() as patch:
        patch.setattr(chat.bot.store, "write", full)
        await chat.bot.wait(200)
    await chat.bot.wait(1)
    assert stored(chat).state.round.stage is Stage.PLAYING


async def test_a_bug_in_one_activity_rests_it_and_spares_the_rest(bot, monkeypatch, caplog):
    broken, sound = bot.group("broken"), bot.group("sound")
    with monkeypatch.context() as patch:
        patch.setattr(bot, "post", raising(RuntimeError("bug")))
        await broken.send("/table poker")
    assert len((await sound.send("/table poker")).public) == 2
    assert caplog.text.count("rests before another try") == 1
    assert [posted.chat for posted in await bot.wait(301)] == [broken.chat] * 2


async def test_a_deadline_that_passed_while_down_gets_one_grace_period(make_bot, chat):
    await started(chat, "poker")
    cards = (await chat.press("hand", "Lan")).data["cards"]
    chat = restarted(make_bot, chat, downtime=3_600)
    assert (await chat.press("hand", "Lan")).data["cards"] == cards
    await chat.bot.wait(59)
    assert stored(chat).state.round.stage is Stage.PLAYING
    chat = restarted(make_bot, chat, downtime=2)
    await chat.bot.wait()
    assert stored(chat).state.round.stage is Stage.SHOWDOWN


async def test_a_process_that_dies_while_sending_is_covered_by_another(make_bot, chat, monkeypatch):
    await seated(chat, "poker")
    survivor = restarted(make_bot, chat, downtime=0)
    monkeypatch.setattr(chat.bot, "edit", raising(asyncio.CancelledError()))
    with pytest.raises(asyncio.CancelledError):
        await chat.press("start", "Lan")
    assert await survivor.bot.wait(1) == []
    assert len(await survivor.bot.wait(6)) == 1
    assert "code" in (await finish(survivor)).data


async def test_a_deadline_belongs_to_the_process_that_reaches_its_chat(make_bot, bot):
    chat = Room(bot, Chat("test", "sharded", shard_key=2**40 + 3))
    await started(chat, "lieng")
    other = restarted(make_bot, chat, downtime=0).bot
    for reach in (Reach("elsewhere"), Reach("test", 4, (0, 1, 2))):
        other.reach = reach
        assert await other.wait(121) == []
    other.reach = Reach("test", 4, (3,))
    assert len(await other.wait()) == 1


async def test_everything_follows_a_group_to_its_new_id(bot):
    old, new = bot.group("-1"), bot.group("-1001")
    for typed in ("/settings language=en", "/deck draw 3", "/deal 5"):
        await old.send(typed)
    await started(old, "poker")
    cards = (await old.press("hand", "Lan")).data["cards"]
    await new.send("/help")
    for _ in range(2):
        await bot.dispatcher.move_space("test", "-1", "-1001")
    await bot.wait()
    assert "Poker table" in board(new).text
    assert (await new.press("hand", "Lan")).data["cards"] == cards
    assert (await new.send("/deck")).data["left"] == 49
    assert (await new.send("/fair")).data["hands"] == 5


async def test_old_rows_are_swept_and_settings_stay(chat, store):
    await chat.send("/settings timer=60")
    await started(chat, "poker rounds=1")
    code = (await finish(chat)).data["code"]
    await chat.bot.wait(89 * 86_400)
    await chat.bot.dispatcher.sweep()
    assert (await chat.send(f"/fair {code}")).error is None
    await chat.bot.wait(300 * 86_400)
    await chat.bot.dispatcher.sweep()
    with store.read() as transaction:
        sql = transaction.connection.exec_driver_sql
        assert sql("SELECT kind FROM records").scalars().all() == ["settings"]
        for table in ("activities", "members", "claims"):
            assert sql(f"SELECT count(*) FROM {table}").scalar() == 0

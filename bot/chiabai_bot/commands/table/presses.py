"""What a table's buttons do."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from chiabai_bot.activities import Activity
from chiabai_bot.chat_settings import ChatSettings, stored_settings
from chiabai_bot.commands.table.hand import hand_message
from chiabai_bot.commands.table.keeping import TABLE, refusing_illegal_moves, save_move
from chiabai_bot.commands.table.opening import MOST_ROUNDS, as_player, new_secret
from chiabai_bot.commands.table.showdown import tell_round
from chiabai_bot.describing.maubinh import review
from chiabai_bot.records import Database
from chiabai_bot.refusals import Refusal, stale_button
from chiabai_bot.reply import Audience, Message, Reply
from chiabai_bot.request import Request
from chiabai_bot.wording import say_in
from chiabai_engine.tables import choices, rounds, seating
from chiabai_engine.tables.errors import Cause, require
from chiabai_engine.tables.state import Ending, Game, Stage, Table
from chiabai_engine.tables.views import public_view, view_for

_PRIVATE_MOVES: dict[str, Callable[[Table, str, int], Table]] = {
    "pick": rounds.pick,
    "undo": lambda table, by, _: rounds.undo(table, by),
    "clear": lambda table, by, _: rounds.undo(table, by, everything=True),
    "auto": lambda table, by, _: rounds.take_hint(table, by),
    "submit": lambda table, by, _: rounds.submit(table, by),
    "confirm": lambda table, by, _: rounds.submit(table, by, despite_foul=True),
}


def press(request: Request, arguments: Sequence[str]) -> Reply:
    table_id, round_number, verb, number = arguments
    if not number.isdigit():
        raise stale_button()
    with refusing_illegal_moves():
        if verb in ("hand", "review"):
            with request.read() as db:
                activity, _ = _load(request, db, table_id, round_number)
            return _show(request, activity.id, activity.state, verb)
        with request.write() as db:
            activity, settings = _load(request, db, table_id, round_number)
            require(activity.is_open, Cause.STALE)
            if verb in _PRIVATE_MOVES:
                moved = _PRIVATE_MOVES[verb](activity.state, request.user.id, int(number))
            else:
                moved = _public_move(request, activity.state, verb, int(number), settings)
            table = save_move(db, activity, moved)
        if verb in _PRIVATE_MOVES:
            reply = _show(request, activity.id, table, "hand")
        else:
            reply = _receipt(request, verb)
    if activity.state.round.stage is Stage.PLAYING and table.round.stage is Stage.SHOWDOWN:
        return replace(reply, data=tell_round(public_view(table), request.say).data)
    return reply


def end(request: Request, arguments: Sequence[str]) -> Reply:
    with request.write() as db:
        activity = TABLE.pressed(db, arguments[0], request.chat, request.user)
        if not activity.is_open:
            raise stale_button()
        if request.user.id != activity.state.opener_id and not request.is_admin_of(activity.chat):
            raise Refusal("not_allowed", "table.not_opener", example="")
        save_move(db, activity, seating.close(activity.state, Ending.ENDED))
    return _receipt(request, "end")


def _load(
    request: Request, db: Database, table_id: str, round_number: str
) -> tuple[Activity[Table], ChatSettings]:
    activity = TABLE.pressed(db, table_id, request.chat, request.user)
    require(round_number == str(activity.state.round.number), Cause.STALE)
    # The group's, even when the press comes from a private chat.
    settings = stored_settings(db, activity.chat.space_key)
    request.say = say_in(settings.language or request.say.language)
    return activity, settings


def _public_move(
    request: Request, table: Table, verb: str, number: int, settings: ChatSettings
) -> Table:
    by = request.user.id
    if verb == "join":
        return seating.join(table, as_player(request))
    seating.seated_player(table, by)
    match verb:
        case "leave":
            return rounds.settle_if_ready(seating.leave(table, by))
        case "computer" if number == len(table.seated):
            return seating.add_computer(table, by)
        case "dismiss" if number == len(table.seated):
            return seating.remove_computer(table, by)
        case "rounds" if 1 <= number <= MOST_ROUNDS:
            if by != table.opener_id:
                raise Refusal("not_allowed", "table.opener_sets_rounds", example="")
            return seating.set_rounds(table, number)
        case "start":
            return rounds.start(table, by, settings.rules, settings.timer)
        case "next":
            return rounds.next_round(table, by, new_secret())
    raise stale_button()


def _show(request: Request, table_id: str, table: Table, verb: str) -> Reply:
    require(table.round.stage is not Stage.WAITING, Cause.STALE)
    require(table.round.stage is Stage.SHOWDOWN or not table.ending, Cause.STALE)
    view = view_for(table, request.user.id)
    data = {
        "cards": [card.code for card in view.cards],
        "sorted": [card.code for card in choices.in_order(view.cards)],
        "submitted": view.seat.is_done,
    }
    if verb == "hand":
        return Reply(hand_message(table_id, view, request.say), data, replaces=True)
    require(table.game is Game.MAUBINH and table.round.stage is Stage.SHOWDOWN, Cause.STALE)
    coach = review(
        choices.arrangement(view.cards, view.seat.picks), view.rules.maubinh, request.say
    )
    message = Message(coach.text, picture=coach.scene, audience=Audience.SECRET, brief=coach.brief)
    return Reply(message, data)


def _receipt(request: Request, verb: str) -> Reply:
    return Reply(Message(request.say(f"table.receipt.{verb}"), audience=Audience.RECEIPT))

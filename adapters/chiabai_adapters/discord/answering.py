"""Answering one interaction in time, and to the right people.

Discord fixes who sees an answer when the interaction is acknowledged. So a quick outcome is itself
the acknowledgement, and only a slow one is deferred, on a guess that may have to be undone.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from discord import HTTPException

from chiabai_adapters.discord.admission import Admission
from chiabai_adapters.discord.bodies import EPHEMERAL, Body, Json, body_of, text_only
from chiabai_adapters.discord.interactions import PRESS, pressed_in_private, read_incoming
from chiabai_adapters.discord.rest import FAILURES, Webhook, describe
from chiabai_bot.dispatcher import Dispatcher
from chiabai_bot.exchange import Outcome, Outgoing
from chiabai_bot.reply import Audience
from chiabai_bot.text import Text, paragraphs
from chiabai_bot.wording import Phrase

_log = logging.getLogger(__name__)

DEFER_AFTER_SECONDS = 0.5
FIRST_TRY_SECONDS = 1.5
"""Leaves time for a second acknowledgement within the three seconds that Discord allows."""

_MESSAGE, _THINKING, _DEFERRED_UPDATE, _UPDATE = 4, 5, 6, 7
_ORIGINAL = "@original"
_UNKNOWN_MESSAGE, _ALREADY_ACKNOWLEDGED = 10008, 40060
_EXPIRED = (10015, 10062, 50027)


class Answer:
    def __init__(
        self, dispatcher: Dispatcher, admission: Admission, webhook: Webhook, interaction: Json
    ) -> None:
        self._dispatcher = dispatcher
        self._admission = admission
        self._webhook = webhook
        self._interaction = interaction
        self._incoming = read_incoming(interaction, self._show_progress)
        self._is_press = interaction["type"] == PRESS
        self._deferral: asyncio.Task[bool] | None = None
        self._progress_message: str | None = None
        self._found_acknowledged = False
        """By a try whose reply was lost, or by another process: so who reads it is unknown."""

    async def give(self) -> None:
        if self._admission.is_full():
            await self._deliver(
                Outcome(await self._note("error.alone", cause=Phrase("error.busy")))
            )
            return
        if self._admission.has_long_queue():
            self._defer()
        timer = asyncio.get_running_loop().call_later(DEFER_AFTER_SECONDS, self._defer)
        try:
            outcome = await self._admission.in_turn(self._dispatch)
        except asyncio.CancelledError:
            # The bot is stopping, and would otherwise be shown as thinking for 15 minutes.
            timer.cancel()
            await self._deliver(Outcome(await self._note("discord.interrupted")))
            raise
        timer.cancel()
        await self._deliver(outcome)

    async def _dispatch(self) -> Outcome:
        return await self._dispatcher.dispatch(self._incoming)

    async def _deliver(self, outcome: Outcome) -> None:
        try:
            if self._deferral is None:
                await self._answer_at_once(outcome)
            elif await self._deferral:
                answer = self._answer_press if self._is_press else self._answer_command
                await answer(outcome)
        except FAILURES as error:
            _log.warning("could not answer %s: %s", self._incoming.id, describe(error))

    async def _answer_at_once(self, outcome: Outcome) -> None:
        if outcome.message is None and self._is_press:
            await self._acknowledge(_DEFERRED_UPDATE)
            return
        message = outcome.message or await self._note("discord.done")
        if self._replaces(outcome):
            kind, body = _UPDATE, body_of(message)
        else:
            kind, body = _MESSAGE, _addressed(message, body_of(message))
        await self._acknowledge(kind, body, message)

    async def _answer_press(self, outcome: Outcome) -> None:
        """After a deferred update, the "original" is the message that was pressed."""
        if message := outcome.message:
            await (self._rewrite if self._replaces(outcome) else self._follow_up)(message)
        if self._progress_message:
            await self._webhook.delete(self._progress_message)

    async def _answer_command(self, outcome: Outcome) -> None:
        message = outcome.message
        if message is None and self._found_acknowledged:
            return
        if message and self._suits_placeholder(message):
            await self._rewrite(message)
            return
        if message:
            # Until the placeholder is filled, a follow-up takes its place and its readers.
            with _unless_deleted():
                await self._webhook.edit(_ORIGINAL, body_of(await self._note("discord.done")))
            await self._follow_up(message)
        with _unless_deleted():
            await self._webhook.delete(_ORIGINAL)

    def _replaces(self, outcome: Outcome) -> bool:
        return (
            outcome.replaces
            and self._is_press
            and outcome.message is not None
            and _is_private(outcome.message) == pressed_in_private(self._interaction)
        )

    def _suits_placeholder(self, message: Outgoing) -> bool:
        if _is_private(message):
            return self._defers_privately() and not self._found_acknowledged
        return not self._defers_privately()

    def _defers_privately(self) -> bool:
        command = self._dispatcher.registry.find(self._interaction["data"]["name"])
        return command is None or command.audience is not Audience.EVERYONE

    def _defer(self) -> asyncio.Task[bool]:
        if self._deferral is None:
            self._deferral = asyncio.create_task(self._send_deferral())
        return self._deferral

    async def _send_deferral(self) -> bool:
        if self._is_press:
            return await self._acknowledge(_DEFERRED_UPDATE)
        flags = EPHEMERAL if self._defers_privately() else 0
        return await self._acknowledge(_THINKING, Body({"flags": flags}))

    async def _acknowledge(
        self, kind: int, body: Body | None = None, message: Outgoing | None = None
    ) -> bool:
        """False if it failed or came too late, so that nothing more can be sent."""
        try:
            async with self._admission.acknowledging, asyncio.timeout(FIRST_TRY_SECONDS):
                await self._webhook.acknowledge(kind, body)
            return True
        except FAILURES as error:
            if _code(error) == _ALREADY_ACKNOWLEDGED:
                self._found_acknowledged = True
                return True
            if _code(error) in _EXPIRED:
                _log.warning("too late to answer %s: %s", self._incoming.id, describe(error))
                return False
            _log.warning("answering %s again after: %s", self._incoming.id, describe(error))
        if body and body.uploads and message:
            body = Body(body.fields | body_of(await self._without_uploads(message)).fields)
        try:
            await self._webhook.acknowledge(kind, body)
        except FAILURES as error:
            if _code(error) != _ALREADY_ACKNOWLEDGED:
                _log.warning("could not answer %s: %s", self._incoming.id, describe(error))
                return False
            self._found_acknowledged = True
        return True

    async def _rewrite(self, message: Outgoing) -> None:
        try:
            await self._send(message, partial(self._webhook.edit, _ORIGINAL), repeatable=True)
        except HTTPException as error:
            if error.code != _UNKNOWN_MESSAGE:
                raise
            await self._follow_up(message)

    async def _follow_up(self, message: Outgoing) -> None:
        await self._send(message, lambda body: self._webhook.follow_up(_addressed(message, body)))

    async def _send(
        self,
        message: Outgoing,
        send: Callable[[Body], Awaitable[object]],
        *,
        repeatable: bool = False,
    ) -> None:
        """If the first try fails, the text goes alone."""
        body = body_of(message)
        try:
            await send(body)
        except FAILURES as error:
            if _code(error) in (_UNKNOWN_MESSAGE, *_EXPIRED) or not (body.uploads or repeatable):
                raise
            _log.warning("answering %s again after: %s", self._incoming.id, describe(error))
            await send(body_of(await self._without_uploads(message)))

    async def _show_progress(self, text: Text) -> None:
        if not await asyncio.shield(self._defer()):
            return
        body = body_of(Outgoing(text))
        try:
            if not self._is_press:
                await self._webhook.edit(_ORIGINAL, body)
            elif self._progress_message:
                await self._webhook.edit(self._progress_message, body)
            else:
                self._progress_message = await self._webhook.follow_up(body.adding(flags=EPHEMERAL))
        except FAILURES as error:
            _log.warning("could not show progress for %s: %s", self._incoming.id, describe(error))

    async def _without_uploads(self, message: Outgoing) -> Outgoing:
        """Text stands without its picture, but a missing file has to be explained."""
        if message.file:
            note = await self._note("discord.file_not_sent")
            message = replace(message, text=paragraphs(message.text, note.text))
        return text_only(message)

    async def _note(self, key: str, **values: object) -> Outgoing:
        say = await self._dispatcher.say_for(self._incoming.chat.space_key)
        return Outgoing(say(key, **values), Audience.CALLER)


def _is_private(message: Outgoing) -> bool:
    return message.audience is not Audience.EVERYONE


def _addressed(message: Outgoing, body: Body) -> Body:
    return body.adding(flags=EPHEMERAL) if _is_private(message) else body


def _code(error: Exception) -> int:
    return error.code if isinstance(error, HTTPException) else 0


@contextmanager
def _unless_deleted() -> Iterator[None]:
    try:
        yield
    except HTTPException as error:
        if error.code != _UNKNOWN_MESSAGE:
            raise

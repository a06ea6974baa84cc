"""Runs Telegram's two jobs: delivering alerts to the paired chat, and receiving what is sent to the bot."""

import re
from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta
from functools import partial
from secrets import compare_digest
from threading import Event
from typing import Any

from config.phrases import Problem
from host.alerts import handlers, lost_taps, policy, reports, screens
from host.alerts.chat import SHOWING, Chat
from host.alerts.screens import Action, Screen
from host.channels import channel_setup, outages
from host.channels.channel_setup import TELEGRAM, Listening, Pairing
from host.channels.errors import Undelivered
from host.channels.telegram_client import Bot
from host.service.workspace import Workspace

POLL_SECONDS = 25
MOST_CARDS = 3  # More cards than this are sent as one list.

Update = dict[str, Any]
Answer = Callable[[], object]  # This call to Telegram is made after the journal's transaction has ended.


# Alerts.


def deliver(workspace: Workspace, bot: Bot) -> None:
    if (chat := workspace.journal.note(Pairing, bot.id).chat) is not None:
        policy.deliver(workspace, TELEGRAM, partial(_send, workspace, Chat(workspace.journal, bot, chat)))


def _send(workspace: Workspace, chat: Chat, batch: policy.AlertBatch) -> None:
    """Sends the cards first, so that those already shown are not repeated if a later message fails."""
    openings = {a: screens.opening(a.game, a.draft, a.notice) for a in batch.alerts if a.draft or a.notice}
    cards = {alert: handlers.handle(workspace, action) for alert, action in openings.items()}
    apart = [] if batch.summary else [alert for alert in cards if policy.asks(alert)]
    # He has seen the card of a draft that he has just asked for.
    unseen = [alert for alert in apart if cards[alert].card and not chat.has_seen(cards[alert])]
    shown, listed = ([], unseen) if len(unseen) > MOST_CARDS else (unseen, [])
    for alert in shown:
        chat.show(cards[alert])
    rest = [alert for alert in batch.alerts if alert in listed or alert not in apart]
    if rest or batch.summary:
        links = [[(cards[alert].text.partition("\n")[0], openings[alert])] for alert in rest if alert in cards]
        chat.show(Screen(reports.digest(workspace, rest, batch.summary), links[: screens.MOST_LISTED]))


# Updates.


def listen(workspace: Workspace, bot: Bot, stop: Event, seconds: int = POLL_SECONDS) -> timedelta:
    """Makes one long poll, and returns how long to wait before the next."""
    journal = workspace.journal
    before = journal.note(Listening, bot.id)
    try:
        wanted = ["message", "callback_query"]
        updates = bot.call("getUpdates", offset=before.offset or 0, timeout=seconds, allowed_updates=wanted)
        if stop.is_set():
            return timedelta()
        # Telegram has our offset now. After an idle week it numbers updates anew, and an old one could skip them.
        if before != Listening():
            journal.keep(Listening(), bot.id)
        for update in updates:
            for answer in _receive(workspace, bot, update):
                answer()
        if (chat := journal.note(Pairing, bot.id).chat) is not None:
            lost_taps.after_poll(workspace, Chat(journal, bot, chat))
    except Undelivered as failure:
        if stop.is_set():
            return timedelta()
        trouble = outages.failed(workspace, TELEGRAM, before.trouble, failure)
        journal.keep(replace(journal.note(Listening, bot.id), trouble=trouble), bot.id)
        return policy.pause(workspace, trouble, failure)
    return timedelta()


def _receive(workspace: Workspace, bot: Bot, update: Update) -> list[Answer]:
    """Handles an update and saves the offset in one transaction, so a crash can neither lose nor repeat it."""
    journal, past = workspace.journal, Listening(update["update_id"] + 1)
    try:
        with SHOWING, journal.transaction():
            journal.keep(past, bot.id)
            return _route(workspace, bot, update)
    except Exception:
        journal.keep(past, bot.id)  # Otherwise one failing update would block all that follow.
        raise


def _route(workspace: Workspace, bot: Bot, update: Update) -> list[Answer]:
    query = update.get("callback_query")
    message = (query or update).get("message")
    if not message or message["chat"]["type"] != "private":
        return []
    chat, pairing = Chat(workspace.journal, bot, message["chat"]["id"]), workspace.journal.note(Pairing, bot.id)
    if chat.id == pairing.chat == (query or message)["from"]["id"]:
        return _tap(workspace, chat, query) if query else _typed(workspace, chat, message)
    return _pair(workspace, chat, pairing, message) if pairing.is_open(workspace.clock.now()) and not query else []


def _pair(workspace: Workspace, chat: Chat, pairing: Pairing, message: Update) -> list[Answer]:
    say, code = workspace.say, "".join(re.findall("[0-9]", message.get("text", "")))
    if not code:
        return [partial(chat.show, Screen(say("alerts_bot.send_code")))]
    if not compare_digest(code, pairing.code):
        workspace.journal.keep(replace(pairing, tries=pairing.tries - 1), chat.bot.id)
        return [partial(chat.show, Screen(say("alerts_bot.wrong_code", tries=pairing.tries - 1)))]
    name = message["from"].get("username") or message["from"].get("first_name", "")
    workspace.journal.keep(Pairing(pairing.username, chat.id, name), chat.bot.id)
    channel_setup.start_afresh(workspace, TELEGRAM)
    menu = [{"command": verb, "description": text} for verb, text in handlers.menu(say).items()]
    return [
        partial(chat.show, handlers.handle(workspace, Action("help")).under(say("alerts_bot.paired"))),
        partial(chat.bot.call, "setMyCommands", commands=menu, scope={"type": "chat", "chat_id": chat.id}),
    ]


def _tap(workspace: Workspace, chat: Chat, query: Update) -> list[Answer]:
    message = query["message"]["message_id"]
    if (action := chat.controls(message).buttons.get(query.get("data", ""))) is None:
        return [partial(chat.acknowledge, query["id"], workspace.say("alerts_bot.spent"))]
    return [partial(chat.acknowledge, query["id"]), _run(workspace, chat, action, message, in_place=not action.apart)]


def _typed(workspace: Workspace, chat: Chat, message: Update) -> list[Answer]:
    text, answered = message.get("text", ""), message.get("reply_to_message", {}).get("message_id")
    reply = chat.controls(answered).reply if answered else None
    if reply and text and not text.startswith("/"):
        return [_run(workspace, chat, replace(reply, text=text), answered)]
    return [_run(workspace, chat, action) for action in handlers.command(workspace, text)]


def _run(workspace: Workspace, chat: Chat, action: Action, source: int | None = None, in_place: bool = False) -> Answer:
    """`source` is the message that he tapped or replied to."""
    last_entry = workspace.journal.last_entry()
    try:
        with workspace.journal.transaction():  # A handler that refuses must leave nothing of what it wrote.
            screen = handlers.handle(workspace, action)
    except Problem as problem:
        return partial(chat.show, Screen(workspace.say.tell(problem.phrase)))
    # Disable the buttons against a second tap. After a story, the draft's new stamp does that.
    if source is not None and action.verb != "story" and workspace.journal.last_entry() != last_entry:
        chat.spend(source)
    return partial(chat.show, screen, source if in_place else None)

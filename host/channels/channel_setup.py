"""Setting up the channels that carry alerts. A running daemon picks up each change without a restart."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import partial
from hashlib import sha256
from typing import get_args

from config.alerts import AlertSettings, Switch
from config.phrases import Problem
from config.settings import Settings
from host.channels.apprise_client import check_apprise_url, send_by_apprise
from host.channels.errors import Undelivered
from host.channels.telegram_client import TOKEN, Bot
from host.service.workspace import Workspace
from host.views import View
from journal.notes import Note, Trouble

TELEGRAM = "telegram"
SWITCHES: tuple[Switch, ...] = get_args(Switch)
CODE_DIGITS, CODE_LIFE, CODE_TRIES = 8, timedelta(minutes=15), 5


@dataclass
class Progress(Note, stored_as="Progress"):
    """Records how far one channel has got through the journal's alerts."""

    cursor: int | None = None
    # Alerts already sent past the cursor, which stops at an alert that is held back.
    done: list[int] = field(default_factory=list)
    sent_at: datetime | None = None
    daily_at: datetime | None = None
    awake_at: datetime | None = None
    away_since: datetime | None = None  # Set while a summary of missed alerts is still to be sent.
    not_before: datetime | None = None
    trouble: Trouble | None = None


@dataclass
class Pairing(Note, stored_as="Pairing"):
    """Records which chat a Telegram bot is paired with, or the code that will pair it."""

    username: str = ""
    chat: int | None = None
    chat_name: str = ""
    code: str = field(default="", repr=False)
    expires: datetime | None = None
    tries: int = 0

    def is_open(self, now: datetime) -> bool:
        return self.tries > 0 and self.expires is not None and now < self.expires


@dataclass
class Listening(Note, stored_as="Listening"):
    """Records how far a Telegram bot has read its updates."""

    offset: int | None = None  # The first unhandled update. It is kept until Telegram has been told of it.
    trouble: Trouble | None = None


def settings(workspace: Workspace) -> AlertSettings:
    """Reads the current settings from the file. While the file is invalid, the last valid settings are used."""
    if workspace.folder:
        with suppress(Problem):
            workspace.settings.alerts = Settings.load(workspace.folder).alerts
    return workspace.settings.alerts


def bot(workspace: Workspace) -> Bot | None:
    token = workspace.secrets.get("telegram_token")
    return _bot(workspace, token.strip()) if token else None


def _bot(workspace: Workspace, token: str) -> Bot:
    current = settings(workspace)
    return Bot(token, current.telegram_url, current.telegram_proxy or None)


def urls(workspace: Workspace) -> dict[str, str]:
    """Returns the Apprise URLs by channel name. A name, like `ntfy-3fa2c1`, reveals no secret."""
    lines = (line.strip() for line in (workspace.secrets.get("apprise") or "").splitlines())
    return {_name(url): url for url in lines if url}


def _name(url: str) -> str:
    scheme, parted, _ = url.partition("://")
    return f"{scheme.lower() if parted and scheme.isalnum() else 'url'}-{sha256(url.encode()).hexdigest()[:6]}"


def view(workspace: Workspace) -> View:
    """Describes the channels for display, leaving out the token, the proxy and the Apprise URLs."""
    current, say = settings(workspace), workspace.say
    return {
        "telegram": _telegram(workspace),
        "others": [_channel(workspace, name) for name in urls(workspace)],
        "kinds": [{"kind": k, "name": say(f"alerts.kind_{k}"), "on": k not in current.off} for k in SWITCHES],
        "quiet": "-".join(f"{end:%H:%M}" for end in current.quiet or ()),
        "daily_at": f"{current.daily_at:%H:%M}",
        "telegram_url": current.telegram_url,
        "has_proxy": bool(current.telegram_proxy),
    }


def _channel(workspace: Workspace, name: str, other_trouble: Trouble | None = None) -> View:
    progress = workspace.journal.note(Progress, name)
    trouble = progress.trouble or other_trouble
    return {
        "name": name,
        "sent_at": progress.sent_at,
        "trouble": workspace.say.retell(trouble.text, trouble.translations) if trouble else "",
        "trouble_since": trouble.since if trouble else None,
    }


def _telegram(workspace: Workspace) -> View | None:
    if (found := bot(workspace)) is None:
        return None
    pairing = workspace.journal.note(Pairing, found.id)
    return _channel(workspace, TELEGRAM, workspace.journal.note(Listening, found.id).trouble) | {
        "bot": pairing.username,
        "paired": pairing.chat is not None,
        "chat_name": pairing.chat_name,
        "pairing": _invitation(pairing) if pairing.is_open(workspace.clock.now()) else None,
    }


def _invitation(pairing: Pairing) -> View:
    link = f"https://t.me/{pairing.username}?start={pairing.code}"
    return {"code": pairing.code, "bot": pairing.username, "link": link, "expires": pairing.expires}


def start_afresh(workspace: Workspace, name: str) -> None:
    """Resets a channel's progress, so that it is not sent old alerts."""
    with workspace.journal.transaction():
        now = workspace.clock.now()
        workspace.journal.keep(Progress(workspace.journal.last_alert(), daily_at=now, awake_at=now), name)


# Telegram.


def set_token(workspace: Workspace, typed: str) -> str:
    """Checks the token with Telegram and returns the bot's username. BotFather's whole message is accepted too."""
    if not (token := max(TOKEN.findall(typed), key=len, default="")):
        raise Problem("alerts.not_a_token")
    username = _introduce(workspace, _bot(workspace, token)).username
    workspace.secrets.set({"telegram_token": token})
    return username


def forget_token(workspace: Workspace) -> None:
    unpair(workspace)
    workspace.secrets.set({"telegram_token": None})


def pairing_code(workspace: Workspace) -> View:
    """Returns the `code`, `bot`, `link` and `expires` of a pairing, which works only while the daemon is running."""
    if (found := bot(workspace)) is None:
        raise Problem("alerts.no_token")
    _introduce(workspace, found)
    with workspace.journal.transaction():
        pairing = workspace.journal.note(Pairing, found.id)
        pairing.code = f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"
        pairing.expires, pairing.tries = workspace.clock.now() + CODE_LIFE, CODE_TRIES
        workspace.journal.keep(pairing, found.id)
    return _invitation(pairing)


def _introduce(workspace: Workspace, found: Bot) -> Pairing:
    username = found.call("getMe")["username"]
    with workspace.journal.transaction():
        pairing = workspace.journal.note(Pairing, found.id)
        pairing.username = username
        workspace.journal.keep(pairing, found.id)
    return pairing


def unpair(workspace: Workspace) -> None:
    if found := bot(workspace):
        with workspace.journal.transaction():
            workspace.journal.keep(Pairing(workspace.journal.note(Pairing, found.id).username), found.id)
            start_afresh(workspace, TELEGRAM)


# Any other channel.


def add_url(workspace: Workspace, typed: str) -> str:
    """Returns the channel's name."""
    url, known = typed.strip(), urls(workspace)
    if len(url.splitlines()) != 1:
        raise Problem("alerts.bad_url")
    check_apprise_url(url)
    if (name := _name(url)) not in known:
        start_afresh(workspace, name)
        workspace.secrets.set({"apprise": "\n".join([*known.values(), url])})
    return name


def remove_url(workspace: Workspace, name: str) -> None:
    known = urls(workspace)
    if known.pop(name, None) is None:
        raise Problem("alerts.no_channel", names=list(known))
    workspace.secrets.set({"apprise": "\n".join(known.values())})


# All channels.


def configure(workspace: Workspace, /, **changes: object) -> None:
    """Changes fields of `AlertSettings`, given as the host typed them. None restores a default."""
    assert workspace.folder
    named = {f"alerts.{name}": value for name, value in changes.items()}
    workspace.settings.alerts = Settings.change(workspace.folder, named).alerts


def send_test(workspace: Workspace) -> list[View]:
    """Sends a test to every channel, even in quiet hours. Returns each one's `name`, and `trouble` if it failed."""
    say, found = workspace.say, bot(workspace)
    senders: dict[str, Callable[[str], None]] = (
        {TELEGRAM: partial(_tell_paired_chat, workspace, found)} if found else {}
    )
    senders |= {name: partial(send_by_apprise, url, say("alerts.title")) for name, url in urls(workspace).items()}
    if not senders:
        raise Problem("alerts.no_channel", names=[])
    results = []
    for name, send in senders.items():
        try:
            send(say("alerts.test"))
        except Undelivered as failure:
            results.append({"name": name, "trouble": say.tell(failure.phrase)})
        else:
            results.append({"name": name, "trouble": ""})
    return results


def _tell_paired_chat(workspace: Workspace, found: Bot, text: str) -> None:
    if (chat := workspace.journal.note(Pairing, found.id).chat) is None:
        raise Undelivered("not_paired")
    found.call("sendMessage", chat_id=chat, text=text)

"""Each way in which a forum fails us. None of them means "no posts".

Every error carries a phrase of `config/phrases/forum.toml`, which never holds a password, a token or a session id.
"""

from datetime import timedelta
from typing import Any

from config.phrases import Problem


class ForumError(Problem):
    """Raised by a write, any of these but `Uncertain` promises that the board took nothing."""


class Unreachable(ForumError):
    """No usable answer came: the network, TLS, a 5xx, a challenge page, a cut-off or oversized body."""


class Unreadable(ForumError):
    """A page came, and is not what it should be: no thread, an unknown engine, a date that reads two ways."""


class LoginFailed(ForumError):
    """A wrong password, a captcha or a stale cookie. Trying again would lock the host out, so only he may."""


class Refused(ForumError):
    """The board said no: a locked or missing topic, no permission, a recipient who takes no messages."""


class Throttled(Refused):
    """The board said "not yet": a flood wait, or HTTP 429."""

    def __init__(self, key: str, /, *, wait: timedelta, **values: Any) -> None:
        super().__init__(key, wait=wait, **values)
        self.wait = wait


class Unsupported(Refused):
    """We cannot do this on this board, so the host does it by hand."""


class Uncertain(ForumError):
    """A form went out and no clear answer came back, or it awaits a moderator. It may yet appear."""

"""The ways in which a request to a forum can fail. None of them may be taken to mean "there are no posts".

Every error carries a phrase for the host, which never holds a password, a token or a session id.
"""

from datetime import timedelta
from typing import Any

from config.phrases import Problem


class ForumError(Problem):
    """When a write raises any of these except `Uncertain`, the board has certainly stored nothing."""


class Unreachable(ForumError):
    """No usable answer came: the network, TLS, a 5xx, a challenge page, a cut-off or oversized body."""


class Unreadable(ForumError):
    """A page arrived but cannot be read: it has no thread, its engine is unknown, or a date is ambiguous."""


class LoginFailed(ForumError):
    """A wrong password, a captcha or a stale cookie. We never retry, since that could lock the host out."""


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
    """A form was sent and no clear answer came, or the post awaits a moderator. The post may still appear."""


def denies_access(error: ForumError) -> bool:
    """Tells whether the board itself has said that it does not show what was asked for."""
    if isinstance(error, Unreadable):
        return error.key in ("forum.board_says", "forum.login_form")
    return isinstance(error, Refused) and not isinstance(error, Throttled | Unsupported)

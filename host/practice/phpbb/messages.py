"""Private messages: the three folders, one message with its history, and the form that sends one."""

import re

from flask import request

from host.practice.phpbb.display import Pager
from host.practice.phpbb.visit import LONGEST_SUBJECT, Visit, typed
from host.practice.records import StoredMessage
from scraper.errors import Refused
from scraper.model import Member

FOLDER_IDS = {"inbox": "0", "sentbox": "-1", "outbox": "-2"}
ROWS_PER_PAGE = 25


def folder(visit: Visit) -> str:
    board, member = visit.board, visit.member()
    asked = request.args.get("folder") or request.args.get("f")
    name = next((name for name, number in FOLDER_IDS.items() if asked in (name, number)), "inbox")
    stored = board.collect(member, release="release" in request.args)
    if name != "inbox":
        stored = tuple(message for message in board.sent(member) if message.delivered == (name == "sentbox"))
    if name == "sentbox":
        stored = stored[-board.quirks.inbox_capacity :]
    return visit.page(
        "folder.html",
        folder=name,
        folder_id=FOLDER_IDS[name],
        messages=stored[::-1],
        account=board.account(member.id),
        pager=Pager(len(stored), ROWS_PER_PAGE, request.args.get("start", 0, type=int)),
    )


def message(visit: Visit) -> str:
    board, member = visit.board, visit.member()
    board.collect(member)
    found = _asked_for(visit)
    if found.id in board.account(member.id).held:
        visit.stop("held", 403)
    board.open_message(member, found.id)
    history = [other for other in reversed(_own(visit)) if other.exchange == found.exchange and not other.withdrawn]
    return visit.page("message.html", message=found, history=history if len(history) > 1 else [])


def compose(visit: Visit) -> str:
    member = visit.member()
    answered = _asked_for(visit) if request.args.get("action") in ("reply", "quote") else None
    if request.method == "GET":
        subject = f"Re: {answered.subject.removeprefix('Re: ')}" if answered else ""
        return visit.page("compose.html", answered=answered, to=_suggested(visit, answered), subject=subject)

    subject, text = typed("subject")[:LONGEST_SUBJECT], typed("message")
    to, error = _addressed(visit)
    if not error and "post" in request.form and not typed("username_list"):
        if not visit.form_is_valid():
            error = "invalid_form"
        else:
            try:
                sent = visit.board.send(member, to, subject, text, answered.id if answered else None)
                return visit.page("notice.html", notice="message_sent", sent=sent)
            except Refused as refusal:
                error = refusal.key.removeprefix("practice.")
    return visit.page("compose.html", answered=answered, to=to, subject=subject, text=text, error=error)


def _own(visit: Visit) -> list[StoredMessage]:
    member = visit.member()
    return [message for message in visit.board.messages if member == message.author or member in message.to]


def _asked_for(visit: Visit) -> StoredMessage:
    found = next((message for message in _own(visit) if message.id == request.args.get("p")), None)
    if found is None:
        visit.stop("no_message")
    if found.withdrawn:
        visit.stop("withdrawn", 403)
    return found


def _suggested(visit: Visit, answered: StoredMessage | None) -> list[Member]:
    if answered is None:
        return [visit.board.account(request.args["u"]).member] if "u" in request.args else []
    others = answered.to if "reply_to_all" in request.args else ()
    return [answered.author, *(member for member in others if member != visit.viewer)]


def _addressed(visit: Visit) -> tuple[list[Member], str | None]:
    """Those whom the form may keep as recipients, and why it lost any. One unknown name of several gets no word."""
    board = visit.board
    ids = [field[1] for name in request.form if (field := re.fullmatch(r"address_list\[u\]\[(\d+)\]", name))]
    names = typed("username_list").splitlines()
    named = [member for name in names if (member := board.find_member(name.strip()))]
    wanted = list(dict.fromkeys([*(board.account(member_id).member for member_id in ids), *named]))
    to = [member for member in wanted if board.account(member.id).takes_messages]
    errors = {
        "unknown_recipients": bool(names) and not named,
        "takes_no_messages": to != wanted,
        "too_many_recipients": len(to) > board.quirks.most_recipients,
    }
    return to[: board.quirks.most_recipients], next((key for key, found in errors.items() if found), None)

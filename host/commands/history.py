"""The journal as a readable history, and as JSON Lines."""

import json
from collections.abc import Iterator
from datetime import datetime

from pydantic import ValidationError

from adjudicator import decisions
from adjudicator.findings import SECRET
from adjudicator.game import Game
from adjudicator.record import Body, Entry, Failed, Published, ReadingGap, Record
from config.phrases import Problem, Voice
from host.commands.table import Table
from host.commands.views import View, consequence
from journal import codec
from journal.database import FORMATS
from scraper.changes import MessageSeen, PostEdited, PostGone, PostSeen

PRIVATE_KINDS = ("answer", "refusal", "ask", "reminder", "role", "stretcher")
SECRET_DECISIONS = (decisions.EnterOrder, decisions.NightDead, decisions.GiveDoctorTime, decisions.Say)


def history(table: Table, say: Voice, *, secrets: bool = False) -> list[View]:
    """The oldest first. Without `secrets` it leaves out all that concerns private messages."""
    game, entries = table.review().game, table.journal.entries(table.id)
    undoable = {entry.seq for entry in table.undoable()}
    void = {entry.body.entry for entry in entries if isinstance(entry.body, decisions.Void)}
    private = _private_keys(table)
    lines = []
    for entry in entries:
        if (secrets or not _is_secret(entry.body, private)) and (line := _line(game, entry.body, say)):
            state = {"undoable": entry.seq in undoable, "void": entry.seq in void}
            lines.append({"entry": entry.seq, "at": entry.at, "kind": type(entry.body).__name__} | line | state)
    return lines


def summary(table: Table, entry: Entry[Body], say: Voice) -> str:
    """Of a decision, telling no secret."""
    if _is_secret(entry.body, _private_keys(table)):
        return say("cli.secret_entry", entry=entry.seq, at=entry.at)
    return describe_decision(table.review().game, entry.body, say)


def _private_keys(table: Table) -> set[str]:
    sent = {entry.body.intent.key for entry in table.review().record.all(Published) if entry.body.intent.to}
    return sent | {draft.key for draft in table.drafts() if draft.proposal.to}


def _is_secret(body: Body, private: set[str]) -> bool:
    match body:
        case Published():
            return bool(body.intent.to)
        case decisions.Approve() | decisions.Reject() | decisions.Rewrite() | Failed():
            return body.key in private or body.key.partition(":")[0] in PRIVATE_KINDS
        case decisions.Settle():
            return body.finding.partition(":")[0] in SECRET
        case _:
            return isinstance(body, (MessageSeen, *SECRET_DECISIONS))


def _line(game: Game, body: Body, say: Voice) -> View | None:
    match body:
        case PostSeen() | PostEdited() if not game.is_host(body.post.author):
            post = body.post
            summary = say(f"history.{type(body).__name__}", name=post.author.name, number=post.number)
            return {"summary": summary, "text": post.text, "url": post.url}
        case MessageSeen() if not game.is_host(body.message.author):
            summary = say("history.MessageSeen", name=body.message.author.name)
            return {"summary": summary, "text": body.message.text, "url": body.message.url}
        case Published() if body.intent.kind != "header":
            follows = [line for fact in body.intent.facts if (line := consequence(game, fact, say))]
            what, to = say(f"game.kind_{body.intent.kind}"), [member.name for member in body.intent.to]
            summary = say("history.Published", what=what, key=body.intent.key, to=to, follows=follows)
            return {"summary": summary, "text": body.intent.text, "url": body.source.url}
        case _ if isinstance(body, decisions.Decision | Failed | PostGone | ReadingGap):
            return {"summary": describe_decision(game, body, say), "text": "", "url": ""}
    return None


def describe_decision(game: Game, body: Body, say: Voice) -> str:
    names = {player.id: player.name for player in game.players.values()}
    return say(f"history.{type(body).__name__}", it=body, names=names)


def export(table: Table) -> Iterator[str]:
    """Every entry, roles and seed included, after a line that names the format."""
    yield json.dumps({"journal": "mafia-host", "format": FORMATS[-1], "game": table.name}, ensure_ascii=False)
    for entry in table.journal.entries(table.id):
        head = {"entry": entry.seq, "at": entry.at.isoformat(), "kind": type(entry.body).__name__}
        yield json.dumps(head | {"body": json.loads(codec.encode(entry.body))}, ensure_ascii=False)


def is_export(text: str) -> bool:
    return text.lstrip().startswith('{"journal"')


def read_export(text: str, file: str) -> Record:
    entries: list[Entry[Body]] = []
    # Not `splitlines`, which also breaks at separators that JSON leaves inside strings.
    for number, line in enumerate(text.split("\n"), 1):
        try:
            row = json.loads(line) if line.strip() else {}
            if row.get("format", FORMATS[0]) not in FORMATS:
                raise Problem("journal.newer", file=file)
            if row and "journal" not in row:
                body = codec.decode(codec.KINDS[row["kind"]], json.dumps(row["body"]))
                entries.append(Entry(int(row["entry"]), datetime.fromisoformat(row["at"]), body))
        except (ValueError, ValidationError, KeyError, TypeError, AttributeError, RecursionError):
            raise Problem("history.bad_export", file=file, line=number) from None
    if not entries or not isinstance(entries[0].body, decisions.SetUp):
        raise Problem("history.bad_export", file=file, line=2)
    return Record(entries)

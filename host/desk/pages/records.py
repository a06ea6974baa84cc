"""The game so far: its history, the chart of its votes, and its journal to take away."""

from io import BytesIO

from flask import abort, render_template, request, send_file
from flask.typing import ResponseReturnValue

from adjudicator.decisions import Approve, Correct, Reject, Rewrite, Settle, Void
from adjudicator.proposals.movement import movement
from adjudicator.record import Body, Failed, Published
from host.commands import history as journal
from host.commands import views
from host.desk import form
from host.desk.visit import act, done, page, revealed, say, table, voice
from poster.chart import chart_of_votes

PAGE = 100


@page("/game/<int:game>/history")
def history() -> str:
    everything, before = "posts" in request.args, request.args.get("before", 0, int)
    lines = [
        line
        for line in reversed(journal.history(table(), voice(), secrets=revealed()))
        if (everything or line["kind"] != "PostSeen") and (not before or line["entry"] < before)
    ]
    bodies = {entry.seq: entry.body for entry in table().journal.entries(table().id)}
    shown = [line | {"summary": _without_key(line["summary"], bodies[line["entry"]])} for line in lines[:PAGE]]
    return render_template("history.html", lines=shown, more=len(lines) > PAGE, everything=everything)


def _without_key(summary: str, body: Body) -> str:
    """Keys like `verdict:2` are for the command line, where they are typed."""
    match body:
        case Published(intent):
            return summary.replace(f" ({intent.key})", "", 1)
        case Approve(key) | Reject(key) | Rewrite(key) | Failed(key) | Correct(key) | Settle(key):
            return summary.replace(key, say("desk_game.quoted", words=views.key_name(key, voice())), 1)
        case _:
            return summary


@act
def undo() -> None:
    table().perform(Void(form.number("entry")))
    done("desk_game.undone")


@page("/game/<int:game>/chart")
def chart() -> str:
    return render_template("chart.html", days=movement(table().review(), table().now()), game=table().review().game)


@page("/game/<int:game>/chart.png")
def chart_picture() -> ResponseReturnValue:
    if not (days := movement(table().review(), table().now())):
        abort(404)
    picture = chart_of_votes(days, voice())
    return send_file(BytesIO(picture.png), "image/png", download_name=picture.name)


@page("/game/<int:game>/export")
def export() -> ResponseReturnValue:
    lines = "".join(f"{line}\n" for line in journal.export(table())).encode()
    name = f"mafia-{table().review().game.setup.number}.jsonl"
    return send_file(BytesIO(lines), "application/jsonl", as_attachment=True, download_name=name)

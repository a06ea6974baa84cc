"""Serves the game's history, the chart of its votes and the export of its journal."""

from io import BytesIO

from flask import abort, render_template, request, send_file
from flask.typing import ResponseReturnValue

from adjudicator.proposals.vote_history import vote_history
from adjudicator.record.decisions import Void
from adjudicator.record.entries import Record
from host import views
from host.desk import form
from host.desk.context import done, revealed, say, service, translator
from host.desk.handlers import form_handler, page
from host.service import exports
from host.views import history as journal
from poster.chart import chart_of_votes

PAGE = 100


@page("/game/<int:game>/history")
def history() -> str:
    everything, before = "posts" in request.args, request.args.get("before", 0, int)
    told = journal.history(service(), translator(), secrets=revealed(), posts=everything)
    lines = [line for line in reversed(told) if not before or line["entry"] < before]
    return render_template("history.html", lines=lines[:PAGE], more=len(lines) > PAGE, everything=everything)


@form_handler
def undo() -> None:
    service().perform(Void(form.number("entry")))
    done("desk_game.undone")


@page("/game/<int:game>/chart")
def chart() -> str:
    return render_template(
        "chart.html", days=vote_history(service().review(), service().now()), game=service().review().game
    )


@page("/game/<int:game>/chart.png")
def chart_picture() -> ResponseReturnValue:
    """Draws the whole game, or only one `panel`, which takes far less memory."""
    days, panel = vote_history(service().review(), service().now()), request.args.get("panel", type=int)
    if not (shown := days if panel is None else days[panel : panel + 1]):
        abort(404)
    picture = chart_of_votes(shown, translator())
    return send_file(BytesIO(picture.png), "image/png", download_name=picture.name)


@page("/game/<int:game>/export")
def export() -> ResponseReturnValue:
    lines = "".join(f"{line}\n" for line in exports.export(service())).encode()
    name = f"mafia-{service().review().game.setup.number}.jsonl"
    return send_file(BytesIO(lines), "application/jsonl", as_attachment=True, download_name=name)


@page("/game/<int:game>/export.html")
def export_page() -> ResponseReturnValue:
    """The whole game, with its secrets, as one file that needs neither this program nor a network."""
    lines = [line for line in journal.history(service(), translator(), secrets=True) if not line["void"]]
    # The history leaves out what the host wrote without the program, but the game cannot be read without it.
    lines += [
        {"entry": item.seq, "at": item.source.at, "url": item.source.url, "text": item.post.text}
        | {"summary": say("desk_game.written_by_hand", name=item.post.author.name, private=bool(item.to))}
        for item in Record(service().journal.entries(service().id)).by_hand
    ]
    written = render_template(
        "export.html",
        status=views.status(service(), translator(), secrets=True),
        lines=sorted(lines, key=lambda line: line["entry"]),
    )
    name = f"mafia-{service().review().game.setup.number}.html"
    return send_file(BytesIO(written.encode()), "text/html", as_attachment=True, download_name=name)

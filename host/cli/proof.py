"""The `verify` command, with which any player can check that the deal and the draws were fair."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from config.phrases import Problem
from config.rulebooks import loading
from config.safe_names import unescaped
from host.cli import output
from host.cli.asking import text_of
from host.cli.context import CliContext
from host.cli.parameters import Json, Mix, RulebookName
from host.parsing import roster, typed
from host.tools import verify


def verify_command(
    cli: CliContext,
    post: Annotated[Path | None, Argument()] = None,
    commitment: Annotated[str, Option("--hash", metavar="HASH")] = "",
    seed: str = "",
    players: Annotated[str | None, Option(metavar="LIST")] = None,
    mix: Mix = None,
    deal: Annotated[int | None, Option(min=1, metavar="N")] = None,
    draw: Annotated[list[str] | None, Option(metavar="DAY:NAME,NAME")] = None,
    rulebook: RulebookName = None,
    as_json: Json = False,
) -> None:
    book = loading.find(rulebook, data=cli.folder)
    read = verify.read_post(text_of(post), book if rulebook else None) if post else verify.Proof(rulebook=book)
    proof = replace(
        read,
        seed=seed.strip() or read.seed,
        commitment=commitment.strip() or read.commitment,
        deal=deal or read.deal,
        players=[unescaped(entrant.name) for entrant in roster.read(players, read.rulebook)]
        if players
        else read.players,
        mix=typed.mix(mix, read.rulebook) if mix else read.mix,
    )
    if not proof.seed:
        raise Problem("cli.verify_seed")
    draws = {
        typed.number(day, 1, 9999): verify.split_names(names.replace(";", ","), [*proof.players, *proof.cast])
        for day, _, names in (each.partition(":") for each in draw or ())
    }
    if any(len(names) < 2 for names in draws.values()):
        raise Problem("cli.verify_draw")
    view = {
        "hash_matches": proof.keeps_commitment,
        "deal": proof.deal,
        "roles": {name: vars(card) for name, card in proof.cards().items()},
        "compared": bool(proof.cards()) and proof.cards().keys() <= proof.told.keys(),
        "discrepancies": proof.discrepancies(),
        "draws": {day: proof.tickets(day, names) for day, names in draws.items()},
    }
    if as_json:
        output.json_line(view)
    else:
        output.line(cli.say.using(proof.rulebook)("cli.verified", **view))
    if proof.keeps_commitment is False or view["discrepancies"]:
        raise Exit(1)

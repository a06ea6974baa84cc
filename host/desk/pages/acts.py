"""What the host can do about the game as a whole."""

from typing import get_args

from flask import render_template, session

from adjudicator import decisions
from adjudicator.decisions import Rewrite
from adjudicator.phases import Phase
from adjudicator.review import Review
from adjudicator.roles import Winner
from config.phrases import Problem
from host.commands import setup, views
from host.desk import form
from host.desk.pages.drafts import decree
from host.desk.pages.forum import members
from host.desk.visit import act, done, link, page, say, table, voice

WINNERS: tuple[Winner, ...] = get_args(Winner)


@page("/game/<int:game>/acts")
def acts() -> str:
    review = table().review()
    published = views.correctable(table(), voice())
    winners = {winner: say(f"game.winner_{winner}") for winner in WINNERS}
    stories = {entry.body.key: entry.body.story for entry in review.record.all(Rewrite)}
    return render_template(
        "acts.html",
        game=review.game,
        published=published,
        coming=_coming(review),
        stories=stories,
        winners=winners,
        can_discard=setup.can_discard(table()),
    )


def _coming(review: Review) -> dict[str, str]:
    """The next announcements that can take a story, by key."""
    game, titles = review.game, {}
    if not game.periods:
        titles["opening"] = say("game.kind_opening")
    phase = game.phase if game.periods else Phase("night", 0)
    for _ in range(0 if game.winner else 2):
        following = phase.following(game.options)
        kind, day = ("morning", following.number) if phase.kind == "night" else ("verdict", phase.number)
        titles[f"{kind}:{day}"] = f"{say(f'game.kind_{kind}')} · {say('game.phase_day', number=day)}"
        if phase.kind == "day" and phase.has_vote:
            titles[f"blitz:{day}"] = say("game.phase_blitz", number=day)
        phase = following
    titles["end"] = say("game.kind_end")
    # One that is already drafted has its own page, where he sees the facts.
    taken = {*review.record.published, *(draft.key for draft in table().drafts())}
    return {key: title for key, title in titles.items() if key not in taken}


@act
def write_ahead() -> None:
    with table().journal.transaction():
        if form.text("key") not in _coming(table().review()):
            raise Problem("desk_game.already_drafted")
        table().perform(Rewrite(form.text("key"), form.text("story")))
    done()


@act
def ask_count() -> str | None:
    return decree(decisions.AskCount())


@act
def announce() -> str | None:
    return decree(decisions.Say(form.text("text")))


@act
def extend() -> str | None:
    return decree(decisions.Extend())


@act
def move_deadline() -> str | None:
    if (moment := form.moment("to")) is None:
        raise Problem("desk.bad_moment")
    return decree(decisions.MoveDeadline(moment))


@act
def pause() -> str | None:
    return decree(decisions.Pause(form.text("on") == "True"))


@act
def switch_counter() -> str | None:
    return decree(decisions.SwitchCounter(form.text("on") == "True"))


@act
def close_phase() -> str:
    table().perform(decisions.Close(form.ticked("overrule")))
    done("desk_game.closed")
    return link("now")


@act
def finish() -> str | None:
    return decree(decisions.Finish(form.one_of(form.text("winner"), WINNERS), form.text("reason")))


@act
def correct() -> str | None:
    return decree(decisions.Correct(form.text("key"), form.players("dead"), form.text("reason")))


@act
def set_cohosts() -> None:
    setup.set_cohosts(table(), members(form.lines("names")))
    done()


@act
def discard() -> str:
    setup.discard(table())
    done("setup.discarded", name=table().name)
    del session["game"]
    return link("home")

"""Checks a correction of a post that is already published."""

from collections.abc import Iterable

from adjudicator.choices import vote_choices
from adjudicator.game.state import Game, Period
from adjudicator.record import decisions
from adjudicator.record.draft_kinds import DraftKind
from adjudicator.record.entries import Entry, Published
from adjudicator.record.facts import Died
from adjudicator.review import Review
from adjudicator.validation.common import check_alive, check_all_alive, error
from config.phrases import Phrase


def check_correction(review: Review, correct: decisions.Correct) -> Phrase | None:
    game, wrong = review.game, review.record.published.get(correct.key)
    ended_it = correct.key == game.ended_by
    if wrong is None:
        return error("not_correctable", key=correct.key)
    kind, opened_this_phase = wrong.body.intent.kind, game.period and wrong.seq == game.period.entry
    # A blitz can be called off only while it runs.
    if not (kind.traits.correctable or ended_it or (kind is DraftKind.BLITZ and opened_this_phase)):
        return error("not_correctable", key=correct.key)
    if correct.dead and not kind.traits.deaths:
        return error("no_dead_here")
    if game.winner and not ended_it:
        return error("correct_the_end")
    if correct.votes and (fault := _check_mended_votes(game, wrong, correct.votes)):
        return fault
    if correct.healed and (fault := _check_mended_rescue(game, wrong, correct, correct.healed)):
        return fault
    named = {fact.player for fact in wrong.body.intent.facts if isinstance(fact, Died)}
    named.update(*(p.correction.dead for p in game.periods if p.correction and p.correction.key == correct.key))
    return check_all_alive(game, (player for player in correct.dead if player not in named))


def _check_mended_rescue(game: Game, wrong: Entry[Published], correct: decisions.Correct, healed: str) -> Phrase | None:
    night = _closed_by(game, wrong)
    orders = night.snapshot.orders if night and night.snapshot and wrong.body.intent.kind is DraftKind.MORNING else ()
    if not night or not any(game.rulebook.does(order.act, "rescue") for order in orders):
        return Phrase("corrections.no_rescue_here")
    if healed not in game.players or not game.players[healed].alive_at(night.opened):
        return check_alive(game, healed)
    # The post cannot tell a secret move, so with the same dead it would have nothing to say.
    if not correct.reason and set(correct.dead) == set(announced_dead(game, wrong)):
        return Phrase("corrections.rescue_needs_reason")
    return None


def _check_mended_votes(game: Game, wrong: Entry[Published], votes: Iterable[decisions.SetVote]) -> Phrase | None:
    """A mended vote must be one that could have stood when the day closed."""
    day = _closed_by(game, wrong)
    if wrong.body.intent.kind is not DraftKind.VERDICT or not day or not day.phase.has_vote_under(game.options):
        return error("no_count_here")
    for vote in votes:
        if vote.choice not in vote_choices(game):
            return error("bad_choice", choices=vote_choices(game))
        if (vote.choice == "vote") != (vote.target is not None):
            return error("needs_target" if vote.target is None else "no_target")
        for seat in filter(None, (vote.voter, vote.target)):
            if seat not in game.players or not game.players[seat].alive_at(day.opened):
                return check_alive(game, seat)
        if game.has_lost_vote(game.players[vote.voter], day.phase.number):
            return error("barred", name=game.players[vote.voter].name)
        if vote.target and day.candidates and vote.target not in day.candidates:
            return error("no_candidate")
    return None


def _closed_by(game: Game, post: Entry[Published]) -> Period | None:
    return next((period for period in reversed(game.periods) if period.entry < post.seq), None)


def announced_dead(game: Game, post: Entry[Published]) -> tuple[str, ...]:
    """Returns the dead of a verdict or a morning, as its last correction names them if it has one."""
    intent = post.body.intent
    for period in game.periods:
        if period.correction and period.correction.key == intent.key:
            return period.correction.dead
    return tuple(fact.player for fact in intent.facts if isinstance(fact, Died))

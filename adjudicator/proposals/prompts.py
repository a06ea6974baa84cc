"""Proposes the messages that ask a player to act: calls for orders, questions, the Doctor's list and reminders."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from adjudicator.game.player import Player
from adjudicator.game.state import Game
from adjudicator.phases import hours_after
from adjudicator.proposals import values
from adjudicator.proposals.proposal import Proposal
from adjudicator.record.decisions import GiveDoctorTime
from adjudicator.record.draft_kinds import DraftKind
from adjudicator.record.entries import Moment
from adjudicator.record.facts import ListSent, QuestionAsked
from adjudicator.review import Review
from adjudicator.roles import EXTENSION


def calls_for_orders(review: Review, now: datetime) -> Iterator[Proposal]:
    """Asks each player who may not pass for his order (N1)."""
    game, period, night = review.game, review.game.period, review.night
    if not (period and night and review.closing and _may_prompt(game)) or night.sent or now >= review.closing:
        return
    book = game.rulebook
    for player in night.on_duty:
        effects = [effect for act in book.acts_of(player.role) for effect in book.abilities[act].effects]
        yield Proposal(
            key=DraftKind.ASK.key(period.phase.number, player.holder_key),
            since=period.opened.at,
            to=(player.id,),
            values=values.subject(game, player) | {"deadline": period.deadline, "effects": effects},
            covered=len(game.periods) > 1 or not game.taken_up,  # The post that opened the night covers it.
        )


def questions(review: Review, now: datetime) -> Iterator[Proposal]:
    """Asks the author of each unclear order what he meant (N11), unless the host has already settled it."""
    game = review.game
    if not (review.dialogue and game.options.ask_players and _may_prompt(game)):
        return
    for question in review.dialogue.to_ask(Moment(now, review.record.last_entry)):
        letter, offer, author = question.letter, question.alternatives, question.letter.sender
        if question.notice.key not in review.unsettled or author.death or not author.held_seat_at(letter.moment):
            continue
        # A reply would reach everyone in that exchange, which may hold a stranger or a dead player.
        is_alone = all(game.is_host(m) or m.id == author.member.id for m in letter.message.recipients)
        variables = {
            "acts": list(offer.acts),
            "names": [game.players[player].name for player in offer.players],
            "targeted": offer.needs_player,
            "two_games": letter.entry.body.shared,
            "deadline": review.dialogue.book.last_request_time if EXTENSION in offer.acts else review.doctor_closing,
        }
        yield Proposal(
            key=DraftKind.QUESTION.key(letter.key),
            since=letter.moment.at,
            to=(author.id,),
            values=values.subject(game, author) | variables,
            facts=(QuestionAsked(letter.key, author.id, offer.acts, offer.players),),
            beside=(question.notice,),
            # The subject of a new message holds the game's number, so the answer will belong to one game only.
            answering=letter.message.id if is_alone and not letter.chat and not letter.entry.body.shared else None,
        )


def stretcher(review: Review, now: datetime) -> Iterator[Proposal]:
    """Proposes the Doctor's list once all the others have answered, or else once the deadline has passed (N7, N10)."""
    game, period, night = review.game, review.game.period, review.night
    if not (period and night and review.closing and _may_prompt(game)):
        return
    if not (night.doctor and review.owes_doctor_a_list):
        return
    late = now >= review.closing
    if (late and not review.closed_at) or (not late and night.owing):
        return
    own_deadline = hours_after(now, game.options.doctor_hours) if late and night.waits_for_doctor else None
    fallen = values.by_name(game.players[player] for player in night.stretcher)
    variables = {
        "fallen": [{"name": player.name, "savable": night.stretcher[player.id]} for player in fallen],
        "deadline": own_deadline or review.closing,
    }
    yield Proposal(
        key=DraftKind.STRETCHER.key(period.phase.number, *([len(period.lists)] if period.lists else [])),
        since=max([period.opened.at, *(order.at for order in night.orders.values())]),
        to=(night.doctor.id,),
        values=values.subject(game, night.doctor) | variables,
        facts=(ListSent(night.stretcher, own_deadline),),
        doubts=review.open_orders,
    )


def reminders(review: Review, now: datetime) -> Iterator[Proposal]:
    # Until the Doctor has his list, his deadline is everyone's.
    game, period, deadline = review.game, review.game.period, review.doctor_closing
    if not (period and deadline and _may_prompt(game)):
        return
    # A Doctor who is given more time hears of it at once.
    granted = review.record.last(GiveDoctorTime, after=period.entry)
    due = granted.at if granted else deadline - timedelta(hours=game.options.reminder_hours)
    asked = period.lists[-1][0].at if period.lists else period.opened.at
    if not asked <= due <= now < deadline:
        return
    at_night = review.night is not None
    for player in _players_to_remind(review):
        # By day it is the same message for everyone, with no role in its subject.
        subject = values.subject(game, player) if at_night else values.PLAIN_SUBJECT
        yield Proposal(
            key=DraftKind.REMINDER.key(
                f"{game.phase.kind}{game.phase.number}", player.holder_key, f"{deadline:%d%H%M}"
            ),
            since=due,
            to=(player.id,),
            values=subject | {"deadline": deadline, "at_night": at_night},
        )


def reminders_of_silence(review: Review) -> Iterator[Proposal]:
    """Proposes the reminder to a player who has been silent for too long (C6)."""
    game = review.game
    if not game.options.silent_hours or game.pause.on or review.majority or review.closed_at:
        return
    for notice in review.unsettled.values():
        if notice.kind == "silent" and notice.player:
            yield Proposal(
                key=DraftKind.REMINDER.key("silent", notice.about),
                since=notice.at,
                to=(notice.player,),
                values=values.PLAIN_SUBJECT | {"at_night": False, "silent": True, "deadline": game.deadline},
                grounds=(notice,),
            )


def _may_prompt(game: Game) -> bool:
    return game.options.read_messages and not game.pause.on


def _players_to_remind(review: Review) -> list[Player]:
    """Returns the players who owe an order or, by day, who will die if they stay silent (P6)."""
    game, night = review.game, review.night
    if night and not night.sent:
        return night.owing
    if night and night.doctor and night.waits_for_doctor and not night.needs_list:
        return [night.doctor]
    if game.phase.kind == "day" and game.has_vote:
        return [player for player in review.absent if game.leaves_if_absent_again(player)]
    return []

"""Finds what players send the host by day: private votes, questions, and requests for a count."""

from collections.abc import Iterator

from adjudicator.day.conduct import Conduct
from adjudicator.day.player_post import PlayerPost
from adjudicator.game.state import Game
from adjudicator.night.letter import Letter
from adjudicator.post_cache import per_post
from adjudicator.reading import questions
from adjudicator.reading.letters.sender import vocabulary_of
from adjudicator.reading.names.players import Names
from adjudicator.reading.text.words import own_text, split
from adjudicator.reading.votes.marks import Mark
from adjudicator.reading.votes.ways import WayOfVoting, read_bare, read_marks
from adjudicator.record.facts import Order
from adjudicator.record.findings import Finding
from scraper.model import Span

_asks_for_count = per_post(questions.asks_for_count)
_asks_the_host = per_post(questions.asks_the_host)


def private_vote(game: Game, letter: Letter, order: Order | None) -> Finding | None:
    """Returns a notice if the letter reads as a vote. Only the host can count it, since a vote is a post (V1)."""
    mark = _vote_in(letter.message, game.names, game.way_of_voting) if _is_in_voting_time(game, letter) else None
    if mark is None or (order and _is_spelt_out(game, order, letter, mark)):
        return None
    return letter.finding("private_vote", candidates=tuple(c for c in mark.candidates if not game.players[c].death))


def posts_wanting_count(game: Game, conduct: Conduct) -> list[PlayerPost]:
    if not (game.options.hear_questions and game.has_vote):
        return []
    return [posted for _, posted in conduct.in_play if _asks_for_count(posted.post, game.names, game.host_names)]


def letter_wants_count(game: Game, letter: Letter) -> bool:
    is_heard = game.options.hear_questions and _is_in_voting_time(game, letter)
    return is_heard and _asks_for_count(letter.message, game.names, game.host_names)


def letter_only_wants_count(game: Game, letter: Letter) -> bool:
    return letter_wants_count(game, letter) and questions.only_asks_for_count(letter.message.spans, game.host_names)


def questions_to_the_host(game: Game, conduct: Conduct) -> Iterator[Finding]:
    """A request for a count is among them when there is no count to give."""
    if not game.options.hear_questions:
        return
    hosts, has_vote = game.host_names, game.has_vote
    for _, posted in conduct.in_play:
        uncountable = not has_vote and _asks_for_count(posted.post, game.names, hosts)
        if uncountable or _asks_the_host(posted.post, game.names, hosts):
            yield posted.finding("host_question")


def _is_in_voting_time(game: Game, letter: Letter) -> bool:
    """A name that is sent after the deadline is more likely an early order."""
    period = game.period
    if not period or not game.has_vote or letter.chat or not letter.sender.alive_at(letter.moment):
        return False
    return period.opened <= letter.moment and letter.moment.at < period.deadline


@per_post
def _vote_in(spans: tuple[Span, ...], names: Names, way: WayOfVoting) -> Mark | None:
    if marks := read_marks(spans, names, way):
        return marks[-1]
    bare = read_bare(spans, names, way)
    return bare if bare and bare.why != "nobody" and "?" not in own_text(spans) else None


def _is_spelt_out(game: Game, order: Order, letter: Letter, mark: Mark) -> bool:
    """«Лечу Васю» is an order sent at the wrong time, even in green. A name alone is a vote."""
    if order.act == "pass":
        return mark.kind != "abstention"
    words = split(own_text(letter.message.spans))
    acts = vocabulary_of(game.rulebook, letter.sender.role).acts
    return order.act in acts and acts[order.act].occur_in(words)

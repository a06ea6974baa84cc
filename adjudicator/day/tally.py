"""Counts the votes of the running day or blitz (V1–V9, V11, V12, W1, O2, C4, K3)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

from adjudicator.day.conduct import Conduct
from adjudicator.day.player_post import PlayerPost
from adjudicator.day.running_count import Cast, Majority, RunningCount
from adjudicator.game.player import Player
from adjudicator.game.state import Game, Period
from adjudicator.post_cache import cached_by_post, per_post
from adjudicator.reading.votes.marks import Mark
from adjudicator.reading.votes.near_votes import read_argument
from adjudicator.reading.votes.ways import read_bare, read_marks
from adjudicator.record.decisions import VOTE_CHOICES, Settle, SetVote
from adjudicator.record.entries import Moment, Record
from adjudicator.record.facts import Ballot
from adjudicator.record.findings import Finding, Kind, Source
from scraper.model import Post

_marks = per_post(read_marks)
_bare = per_post(read_bare)


@dataclass
class Tally:
    history: list[Ballot] = field(default_factory=list)
    ballots: dict[str, Ballot] = field(default_factory=dict)  # Each voter's standing ballot is kept, the oldest first.
    uncounted: list[Finding] = field(default_factory=list)  # These attempts failed, and no valid vote followed.
    present: set[str] = field(default_factory=set)
    findings: list[Finding] = field(default_factory=list)
    majority: Majority | None = None  # It has ended the day.

    @property
    def for_nobody(self) -> int:
        return sum(ballot.for_nobody for ballot in self.ballots.values())

    @property
    def against(self) -> dict[str, list[Ballot]]:
        """Groups the ballots by target, with the target who has the most votes first."""
        piles: dict[str, list[Ballot]] = {}
        for ballot in self.ballots.values():
            if ballot.target:
                piles.setdefault(ballot.target, []).append(ballot)
        return dict(sorted(piles.items(), key=lambda pile: -len(pile[1])))

    @property
    def leaders(self) -> list[str]:
        """Lists those with the most votes. Nobody leads if as many votes are for no execution."""
        piles = self.against
        most = max(map(len, piles.values()), default=0)
        return [target for target, pile in piles.items() if len(pile) == most > self.for_nobody]


def count_votes(
    game: Game, record: Record, conduct: Conduct, closed_at: datetime | None, letters: Sequence[Finding]
) -> Tally:
    period = game.period
    tally = Tally(present={player.id for player, _ in conduct.in_play})
    if not period or not game.has_vote:
        return tally

    casts = [*_entered_ballots(game, record, period), *_private_ballots(game, record, period, letters)]
    tally.present.update(cast.ballot.voter for cast in casts)
    found: list[tuple[Moment, Finding]] = []
    failed: list[tuple[Moment, Finding]] = []
    for player, posted in conduct.in_play:
        findings, ballot = _read_post(game, record, period, player, posted)
        if ballot and posted.may_be_late:
            question, ballot = _ask_if_in_time(record, posted, ballot)
            findings.append(question)
        if findings:
            found += [(posted.moment, finding) for finding in findings]
        if ballot:
            casts.append(Cast(posted.moment, ballot, posted))
        elif findings:
            failed += [(posted.moment, f) for f in findings if not f.is_violation and f.key not in record.settlements]

    barred = (player.id for player in game.players.values() if game.has_lost_vote(player, game.phase.number))
    count = RunningCount(game, set(game.players).difference(barred))
    count.follow(casts)
    majority = tally.majority = count.majority
    if majority:  # Nothing after the deciding post is a vote (C4).
        found = [(moment, finding) for moment, finding in found if moment <= majority.cut or finding.is_violation]
        failed = [(moment, finding) for moment, finding in failed if moment <= majority.cut]
    tally.history = [cast.ballot for cast in count.history]
    tally.findings = [finding for _, finding in found + count.refused]
    tries = _last_tries([*failed, *count.refused], count.history)
    tries |= {} if majority else {late.player: late for late in _late_votes(game, period, conduct)}

    voters = {player.id for player in may_vote(game)}
    tally.ballots = {voter: b for voter, b in count.last.items() if voter in voters and _stands(game, b)}
    tally.uncounted = [finding for voter, finding in tries.items() if voter in voters]
    asks_for_votes = game.options.must_vote and not game.options.missed_votes_to_leave
    if closed_at and period.phase.kind == "day" and asks_for_votes and not majority:
        tally.findings += _missing_votes(game, tally, closed_at)
    return tally


def _last_tries(failed: Sequence[tuple[Moment, Finding]], history: Sequence[Cast]) -> dict[str | None, Finding]:
    """Returns each player's last failed attempt, unless a valid ballot of his followed it."""
    voted: dict[str | None, Moment] = {cast.ballot.voter: cast.moment for cast in history}
    in_order = sorted(failed, key=lambda pair: pair[0])
    return {found.player: found for moment, found in in_order if moment >= voted.get(found.player, moment)}


def _entered_ballots(game: Game, record: Record, period: Period) -> Iterator[Cast]:
    for entry in record.all(SetVote, after=period.entry):
        ruled = entry.body
        if game.players[ruled.voter].held_seat_at(entry.moment):
            yield Cast(entry.moment, Ballot.ruled(ruled.voter, ruled.choice, ruled.target, entry.at))


def _private_ballots(game: Game, record: Record, period: Period, letters: Sequence[Finding]) -> Iterator[Cast]:
    """Yields the votes that the host has made of private messages. They have no source, which a count would link to."""
    by_key = {letter.key: letter for letter in letters}
    for entry in record.all(Settle, after=period.entry):
        settled, letter = entry.body, by_key.get(entry.body.finding)
        if not (letter and letter.player and settled.choice in VOTE_CHOICES):
            continue
        if game.players[letter.player].held_seat_at(entry.moment):
            ballot = Ballot.ruled(letter.player, settled.choice, settled.target, letter.at)
            yield Cast(Moment(letter.at, entry.seq), ballot)


def may_vote(game: Game) -> list[Player]:
    return [player for player in game.alive if not game.has_lost_vote(player, game.phase.number)]


def _stands(game: Game, ballot: Ballot) -> bool:
    """A vote lapses if it is withdrawn or its target has left the game (V11)."""
    return not ballot.withdrawn and not (ballot.target and game.players[ballot.target].death)


def _missing_votes(game: Game, tally: Tally, closed_at: datetime) -> Iterator[Finding]:
    """Reports each player who posted during the day but did not vote (V12)."""
    for player in may_vote(game):
        if player.id in tally.present and player.id not in tally.ballots:
            about = f"{game.phase.number}.{player.id}"
            yield Finding(kind="no_vote", about=about, at=closed_at, name=player.name, player=player.id)


def _must_post_name_only(period: Period, player: Player) -> bool:
    """Says whether the player's post must hold a name and nothing else (V9, O2)."""
    return period.phase.kind == "blitz" or player.id in period.silenced


def _read_post(
    game: Game, record: Record, period: Period, player: Player, posted: PlayerPost
) -> tuple[list[Finding], Ballot | None]:
    findings = []
    marks = _marks(posted.post, game.names, game.way_of_voting)
    if _must_post_name_only(period, player) and not posted.entry.body.oversized:
        bare = _bare(posted.post, game.names, game.way_of_voting)
        marks = (bare,) if bare else marks or _named_candidates(game, period, posted)
        offence: Kind = "blitz_argument" if period.phase.kind == "blitz" else "silenced_talk"
        violation = posted.finding(offence, unproven=posted.may_be_late)
        may_argue = not game.options.blitz_name_only and player.id not in period.silenced
        if not (bare or may_argue) or violation.key in game.warned_for:  # An edit cannot undo a published warning.
            findings.append(violation)

    cast: list[Mark] = []
    doubts: dict[str, Finding] = {}  # Only the last doubt of each kind is kept.
    for mark in marks:
        if doubt := _doubt(game, period, posted, mark):
            doubts[doubt.kind] = doubt
            if mark.kind == "vote":  # He changed his mind for someone who cannot be voted for.
                cast.clear()
        else:
            cast.append(mark)
            doubts.clear()  # What is unclear before a clear vote does not matter (V2).
    findings += doubts.values()

    for doubt in doubts.values():
        if ruled := _as_settled(record, doubt, player.id):
            return findings, ruled
    return findings, _ballot(player, posted, cast) if cast else None


def _ask_if_in_time(record: Record, posted: PlayerPost, ballot: Ballot) -> tuple[Finding, Ballot | None]:
    """A vote that may have been late counts only if the host says so (G3)."""
    named = (ballot.target,) if ballot.target else ()
    question = posted.finding(
        "unclear_vote", about=f"{posted.about}.time", why="near_deadline", text="", candidates=named
    )
    return question, _as_settled(record, question, ballot.voter)


def _as_settled(record: Record, doubt: Finding, voter: str) -> Ballot | None:
    settled = record.settlements.get(doubt.key)
    if settled and settled.choice in VOTE_CHOICES:
        return Ballot.ruled(voter, settled.choice, settled.target, doubt.at, doubt.source)
    return None


def _named_candidates(game: Game, period: Period, posted: PlayerPost) -> tuple[Mark, ...]:
    """A post that should have held a name alone is a near vote if it names a candidate (V9)."""
    mark = read_argument(posted.post.spans, game.names)
    named = [game.players[player] for player in mark.candidates] if mark else []
    return (mark,) if mark and any(not _ineligible(period, player, posted.moment) for player in named) else ()


def _doubt(game: Game, period: Period, posted: PlayerPost, mark: Mark) -> Finding | None:
    """Returns the notice for a mark that is not a valid vote or abstention (V5, V6, V8)."""
    why = mark.why
    if mark.kind == "vote" and mark.player:
        why = _ineligible(period, game.players[mark.player], posted.moment)
    if mark.is_cast and not why:
        if game.threads.is_single or game.threads.takes_votes(*posted.place_in(game)):
            return None
        why, mark = "wrong_thread", replace(mark, kind="near", candidates=(mark.player,) if mark.player else ())
    return posted.finding(
        "near_vote" if mark.kind == "near" else "unclear_vote",
        about=posted.about,
        why=why,
        text=mark.text,
        candidates=tuple(c for c in mark.candidates if not _ineligible(period, game.players[c], posted.moment)),
    )


def _ballot(player: Player, posted: PlayerPost, cast: list[Mark]) -> Ballot:
    """Makes a ballot of the last mark in the post (V2)."""
    ballot = _plain_ballot(posted.entry.body.post, player.id, cast[-1].kind, cast[-1].player, posted.moment.at)
    if posted.edited_unseen:
        return replace(ballot, remark="edited")
    if ballot.target and len(cast) > 1 and len({mark.player for mark in cast if mark.player}) > 1:
        return replace(ballot, remark="two_names")
    return ballot


@cached_by_post
def _plain_ballot(post: Post, voter: str, kind: str, target: str | None, at: datetime) -> Ballot:
    return Ballot(
        voter=voter,
        target=target,
        at=at,
        source=Source.of(post),
        withdrawn=kind == "withdrawal",
        for_nobody=kind == "nobody",
    )


def _ineligible(period: Period, target: Player, moment: Moment) -> str:
    if not target.alive_at(moment):
        return "dead"
    return "no_candidate" if period.phase.kind == "blitz" and target.id not in period.candidates else ""


def _late_votes(game: Game, period: Period, conduct: Conduct) -> Iterator[Finding]:
    for player, posted in conduct.late:
        bare = _must_post_name_only(period, player) and _bare(posted.post, game.names, game.way_of_voting)
        if bare or any(mark.is_cast for mark in _marks(posted.post, game.names, game.way_of_voting)):
            yield posted.finding("late_post", why="paused" if game.pause.on_at(posted.moment) else "")

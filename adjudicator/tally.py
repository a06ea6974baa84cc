"""The votes of the running day or blitz (V1–V9, V11, V12, W1, O2)."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache

from adjudicator.conduct import Conduct
from adjudicator.decisions import SetVote, VoteChoice
from adjudicator.facts import Ballot
from adjudicator.findings import Finding, Source
from adjudicator.game import Game, Period, Player
from adjudicator.posts import Turn
from adjudicator.reading.votes import Mark, read_bare, read_marks
from adjudicator.record import Moment, Record

# Every review reads the whole day again.
_marks = lru_cache(maxsize=1024)(read_marks)
_bare = lru_cache(maxsize=256)(read_bare)


@dataclass
class Tally:
    history: list[Ballot] = field(default_factory=list)
    ballots: dict[str, Ballot] = field(default_factory=dict)  # those that stand, by voter, the oldest first
    uncounted: list[Finding] = field(default_factory=list)  # tries at a vote that nothing later has made moot
    present: set[str] = field(default_factory=set)
    findings: list[Finding] = field(default_factory=list)

    @property
    def against(self) -> dict[str, list[Ballot]]:
        """By target, the most votes first."""
        piles: dict[str, list[Ballot]] = {}
        for ballot in self.ballots.values():
            if ballot.target:
                piles.setdefault(ballot.target, []).append(ballot)
        return dict(sorted(piles.items(), key=lambda pile: -len(pile[1])))

    @property
    def leaders(self) -> list[str]:
        piles = self.against
        most = max(map(len, piles.values()), default=0)
        return [target for target, pile in piles.items() if len(pile) == most]


def count_votes(game: Game, record: Record, conduct: Conduct, closed_at: datetime | None) -> Tally:
    period = game.period
    tally = Tally(present={player.id for player, _ in conduct.in_play})
    if not period or not period.phase.has_vote:
        return tally
    events: list[tuple[Moment, Ballot | Finding]] = []
    for player, turn in conduct.in_play:
        found, ballot = _read_turn(game, record, period, player, turn)
        tally.findings += found
        events += [(turn.moment, event) for event in (ballot, *found) if event]
    for entry in record.all(SetVote, after=period.entry):
        ruled = entry.body
        if game.players[ruled.voter].seated_since(entry.moment):
            events.append((entry.moment, _ruled(ruled.voter, ruled.choice, ruled.target, entry.at, None)))
            tally.present.add(ruled.voter)

    tries: dict[str, Finding] = {}
    for _, event in sorted(events, key=lambda pair: pair[0]):
        if isinstance(event, Ballot):
            tally.history.append(event)
            tally.ballots.pop(event.voter, None)
            tally.ballots[event.voter] = event
            tries.pop(event.voter, None)
        elif not event.is_violation and event.key not in record.settlements:
            tries[event.player or ""] = event
    tries |= {late.player: late for late in _late_votes(game, period, conduct) if late.player}

    voters = {player.id for player in may_vote(game)}
    alive = {None, *(player.id for player in game.alive)}
    tally.ballots = {
        voter: ballot
        for voter, ballot in tally.ballots.items()
        if voter in voters and ballot.target in alive and not ballot.withdrawn
    }
    tally.uncounted = [finding for voter, finding in tries.items() if voter in voters]
    if closed_at and period.phase.kind == "day":
        for player in may_vote(game):
            if player.id in tally.present and player.id not in tally.ballots:
                about = f"{period.phase.number}.{player.id}"
                tally.findings.append(
                    Finding(kind="no_vote", about=about, at=closed_at, name=player.name, player=player.id)
                )
    return tally


def may_vote(game: Game) -> list[Player]:
    return [player for player in game.alive if not game.has_lost_vote(player, game.phase.number)]


def _name_alone(period: Period, player: Player) -> bool:
    return period.phase.kind == "blitz" or player.id in period.silenced


def _read_turn(
    game: Game, record: Record, period: Period, player: Player, turn: Turn
) -> tuple[list[Finding], Ballot | None]:
    findings = []
    marks = _marks(turn.post.spans, game.names)
    if _name_alone(period, player) and not turn.entry.body.oversized:
        if bare := _bare(turn.post.spans, game.names):
            marks = (bare,)
        else:
            findings.append(turn.finding("blitz_argument" if period.phase.kind == "blitz" else "silenced_talk"))

    cast: list[Mark] = []
    doubts: dict[str, Finding] = {}
    for mark in marks:
        target = game.players[mark.player] if mark.kind == "vote" and mark.player else None
        why = _ineligible(period, target, turn.moment) if target else mark.why
        if mark.kind in ("vote", "abstention") and not why:
            cast.append(mark)
            continue
        named = (mark.player,) if mark.player and mark.player not in mark.candidates else ()
        eligible = (c for c in (*named, *mark.candidates) if not _ineligible(period, game.players[c], turn.moment))
        doubt = turn.finding(
            "near_vote" if mark.kind == "near" else "unclear_vote",
            about=turn.about,
            why=why,
            text=mark.text,
            candidates=tuple(eligible),
        )
        doubts[doubt.kind] = doubt
    findings += doubts.values()

    source = Source.of(turn.entry.body.post)
    for doubt in doubts.values():
        settled = record.settlements.get(doubt.key)
        if settled and settled.choice in ("vote", "abstain", "withdraw"):
            return findings, _ruled(player.id, settled.choice, settled.target, turn.moment.at, source)
    if not cast:
        return findings, None
    two_names = len({mark.player for mark in cast if mark.player}) > 1
    return findings, Ballot(
        voter=player.id,
        target=cast[-1].player,
        at=turn.moment.at,
        source=source,
        remark="edited" if turn.edited_unseen else "two_names" if two_names else None,
    )


def _ineligible(period: Period, target: Player, moment: Moment) -> str:
    if not target.alive_at(moment):
        return "dead"
    return "no_candidate" if period.phase.kind == "blitz" and target.id not in period.candidates else ""


def _ruled(voter: str, choice: VoteChoice | str, target: str | None, at: datetime, source: Source | None) -> Ballot:
    return Ballot(voter=voter, target=target, at=at, source=source, withdrawn=choice == "withdraw", remark="by_host")


def _late_votes(game: Game, period: Period, conduct: Conduct) -> Iterator[Finding]:
    for player, turn in conduct.late:
        bare = _name_alone(period, player) and _bare(turn.post.spans, game.names)
        if bare or any(mark.kind in ("vote", "abstention") for mark in _marks(turn.post.spans, game.names)):
            yield turn.finding("late_post", why="paused" if game.pause.on_at(turn.moment) else "")

"""A review: the running phase's votes, orders and findings, recomputed from the game, evidence and decisions."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from adjudicator.conduct import Conduct, judge_conduct, point_out
from adjudicator.decisions import Close, GiveDoctorTime, NightDead, Reject, Say, Warn
from adjudicator.facts import Minutes, Order
from adjudicator.findings import EXCERPT, Finding
from adjudicator.fold import fold
from adjudicator.game import Game
from adjudicator.letters import chat_was_opened, read_letters
from adjudicator.night import Night, missed_duties, resolve
from adjudicator.orders import OrderBook
from adjudicator.phases import FIRST_NIGHT, hours_after
from adjudicator.posts import read_turns
from adjudicator.record import ReadingGap, Record
from adjudicator.tally import Tally, count_votes

# With such words, a post of the host's has probably changed the game behind our back, or before a restored backup.
ANNOUNCEMENT = re.compile(
    r"\b(до|until) \d{1,2}[.:]\d\d"
    r"|\b(предупреждение|поправка|замена|покидает партию|сч[её]тчик сообщений|партия (окончена|приостановлена)"
    r"|warning|correction|substitution|leaves the game|post counter|game is (over|paused))\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Review:
    """Depends on the record alone. The time of day matters only to proposals."""

    record: Record

    @cached_property
    def game(self) -> Game:
        return fold(self.record)

    @cached_property
    def closing(self) -> datetime | None:
        """The deadline, unless the host has closed the phase sooner."""
        period = self.game.period
        if period is None:
            return None
        return min([period.deadline, *(entry.at for entry in self.record.all(Close, after=period.deadline_entry))])

    @cached_property
    def doctor_closing(self) -> datetime | None:
        """Later than `closing` in a lengthened night (N10, D3), which nobody but the Doctor is told."""
        period = self.game.period
        if not period or not period.lists or not self.closing:
            return self.closing
        (sent_at, sent), hours = period.lists[-1], self.game.options.doctor_hours
        if granted := self.record.last(GiveDoctorTime, after=period.entry):
            since = max(granted.at, sent_at.at)
            end = hours_after(max(since, self.closing), hours)
        # D3 goes by the forum's stamp, which may be later than the draft expected.
        elif sent.deadline or (sent_at.at >= self.closing and any(sent.savable.values())):
            since, end = sent_at.at, sent.deadline or hours_after(sent_at.at, hours)
        else:
            return self.closing
        end = hours_after(self.game.pause.postponed(end, max(since, self.closing)), 0)
        cut_short = (entry.at for entry in self.record.all(Close) if entry.body.overrule and entry.at > since)
        return max(self.closing, min([end, *cut_short]))

    def passed(self, deadline: datetime | None) -> datetime | None:
        """The deadline, if all that came before it has been read (promise 4)."""
        period = self.game.period
        if not period or not deadline or self.game.pause.on:
            return None
        waived = any(entry.at > deadline for entry in self.record.all(Close, after=period.deadline_entry))
        return deadline if waived or self.record.read_after(deadline) else None

    @cached_property
    def closed_at(self) -> datetime | None:
        return self.passed(self.closing)

    @property
    def awaited(self) -> datetime | None:
        """The next deadline that a complete read must follow."""
        if self.game.pause.on:
            return None
        return next((time for time in (self.closing, self.doctor_closing) if time and not self.passed(time)), None)

    @cached_property
    def conduct(self) -> Conduct:
        return judge_conduct(self.game, read_turns(self.game, self.record, self.closing), self.closing)

    @cached_property
    def tally(self) -> Tally:
        return count_votes(self.game, self.record, self.conduct, self.closed_at)

    @property
    def posts(self) -> dict[str, int]:
        """Toward the limit. A blitz keeps its day's count."""
        periods = self.game.periods
        if self.game.phase.kind == "blitz" and len(periods) > 1 and periods[-2].minutes:
            return periods[-2].minutes.posts
        return dict(self.conduct.posts)

    @cached_property
    def _mail(self) -> tuple[OrderBook | None, list[Finding]]:
        if not (self.game.period and self.closing and self.doctor_closing):
            return None, []
        book = OrderBook(self.game, self.game.period, self.closing, self.doctor_closing)
        return book, read_letters(self.game, self.record, book)

    @property
    def book(self) -> OrderBook | None:
        return self._mail[0]

    @cached_property
    def overruled_dead(self) -> tuple[str, ...] | None:
        entry = self.game.period and self.record.last(NightDead, after=self.game.period.entry)
        return entry.body.players if entry else None

    @cached_property
    def night(self) -> Night | None:
        if not (self.book and self.game.phase.has_orders):
            return None
        return resolve(self.game, self.book.standing, self.overruled_dead)

    @property
    def all_orders(self) -> list[Order]:
        """Those that stood at each night's close, and tonight's."""
        past = (period.minutes for period in self.game.periods if period is not self.game.period)
        tonight = self.book.standing.values() if self.book else ()
        return [*(order for minutes in past if minutes for order in minutes.orders), *tonight]

    @cached_property
    def findings(self) -> dict[str, Finding]:
        """Every finding of the game so far, by key, the oldest first."""
        past = (period.minutes for period in self.game.periods if period is not self.game.period)
        found: dict[str, Finding] = {}
        for finding in (*(f for minutes in past if minutes for f in minutes.findings), *self._fresh_findings):
            found.setdefault(finding.key, finding)
        return dict(sorted(found.items(), key=lambda item: item[1].at))

    @cached_property
    def _fresh_findings(self) -> list[Finding]:
        vote_posts = {ballot.source.id for ballot in self.tally.history if ballot.source and ballot.target}
        return [
            *self.conduct.findings,
            *self.tally.findings,
            *self._mail[1],
            *point_out(self.game, self.conduct, vote_posts, self.closed_at),
            *self._night_findings(),
            *self._mishaps(),
        ]

    def _night_findings(self) -> Iterator[Finding]:
        game = self.game
        if not game.options.read_messages:
            return
        if self.night and self.overruled_dead is None:
            yield from missed_duties(game, self.night, self.closed_at, self.passed(self.doctor_closing))
        can_talk = game.phase == FIRST_NIGHT and len(game.mafia()) > 1
        if can_talk and self.closed_at and not chat_was_opened(game, self.record):
            yield Finding(kind="mafia_chat", about="none", at=self.closed_at, why="none")

    def _mishaps(self) -> Iterator[Finding]:
        period = self.game.period
        if period is None:
            return
        for gap in self.record.all(ReadingGap, after=period.entry):
            if gap.body.since < (self.doctor_closing or period.deadline):
                yield Finding(kind="reading_gap", about=f"{gap.body.since:%m%d%H%M%S}", at=gap.at, since=gap.body.since)
        for item in self.record.by_hand:
            if not item.to and item.source.at > period.opened.at and ANNOUNCEMENT.search(item.post.text):
                text = item.post.text[:EXCERPT]
                yield Finding(kind="host_post", about=item.post.id, at=item.source.at, source=item.source, text=text)

    @cached_property
    def unsettled(self) -> dict[str, Finding]:
        """The findings that still wait for the host."""
        record, game = self.record, self.game
        settled = {*record.settlements, *game.warned_for}
        settled |= {key for entry in record.all(Reject) for key in entry.body.findings}
        settled |= {entry.body.finding for entry in record.all(Warn) if entry.body.finding}
        settled |= {entry.body.finding for entry in record.all(Say) if entry.body.finding}
        settled |= {f"refused_order:{key.removeprefix('refusal:')}" for key in record.published}
        settled |= {f"host_post:{e.body.source.id}" for e in record.published.values() if not e.body.intent.to}
        return {key: found for key, found in self.findings.items() if key not in settled and self._matters(found)}

    @cached_property
    def open_orders(self) -> tuple[Finding, ...]:
        """What may be an order, and each refusal unsent to a role that has no other order and thinks it has (D3)."""
        night = self.night
        waiting = [*night.owing, night.doctor if night.waits_for_doctor else None] if night else []
        unaware = {player.id for player in waiting if player}
        return tuple(
            finding
            for finding in self.unsettled.values()
            if finding.kind == "unclear_order"
            or finding.why == "musing"
            or (finding.kind == "refused_order" and finding.player in unaware and finding.key in self._fresh_keys)
        )

    def unheeded(self, grounds: Sequence[Finding]) -> tuple[Finding, ...]:
        """Announcements that we did not make, which may have changed the phase before a player's supposed fault."""
        posts = (finding for finding in self.unsettled.values() if finding.kind == "host_post")
        return tuple(post for post in posts if any(post.at <= ground.at for ground in grounds))

    def _matters(self, finding: Finding) -> bool:
        game = self.game
        if game.period is None:
            return False
        if finding.is_violation:
            player = game.players[finding.player or ""]
            return not player.death and all(left.at < finding.at for _, left in player.predecessors)
        if finding.kind in ("unclear_vote", "near_vote", "unclear_order"):
            return finding.key in self._fresh_keys and not self._superseded(finding)
        if finding.why == "musing":
            return finding.key in self._fresh_keys and not (self.book and "don" in self.book.standing)
        if finding.kind == "player_message":
            return True
        # Other notices stay until the phase after theirs ends.
        return finding.at >= game.periods[-2:][0].opened.at

    @cached_property
    def _fresh_keys(self) -> set[str]:
        return {finding.key for finding in self._fresh_findings}

    def _superseded(self, finding: Finding) -> bool:
        """The player has since said clearly what he wants."""
        if finding.kind == "unclear_order":
            orders = self.book.accepted if self.book else []
            return any(order.actor == finding.player and order.at > finding.at for order in orders)
        return any(ballot.voter == finding.player and ballot.at > finding.at for ballot in self.tally.history)

    def minutes(self, now: datetime) -> Minutes:
        periods = self.game.periods
        recorded = {finding.key for period in periods[:-1] if period.minutes for finding in period.minutes.findings}
        return Minutes(
            last_entry=self.record.last_entry,
            taken_at=now,
            findings=tuple(finding for key, finding in self.findings.items() if key not in recorded),
            history=tuple(self.tally.history),
            ballots=tuple(self.tally.ballots.values()),
            posts=self.posts,
            present=tuple(sorted(self.tally.present)),
            orders=tuple(self.book.standing.values()) if self.book else (),
        )

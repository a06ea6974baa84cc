"""Works out the running phase's votes, orders and findings from the game, the evidence and the host's decisions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from adjudicator.day import ties
from adjudicator.day.absence import Silence, absent_players, silences
from adjudicator.day.asking import letter_wants_count, posts_wanting_count, questions_to_the_host
from adjudicator.day.conduct import Conduct, judge_conduct
from adjudicator.day.hints import find_hints
from adjudicator.day.player_post import PlayerPost
from adjudicator.day.posts import read_posts
from adjudicator.day.running_count import Majority
from adjudicator.day.tally import Tally, count_votes
from adjudicator.game import deadlines
from adjudicator.game.fold import fold
from adjudicator.game.player import Player
from adjudicator.game.state import Game
from adjudicator.game.unseen_changes import unseen_changes
from adjudicator.night.dialogue import Dialogue
from adjudicator.night.letter import Letter
from adjudicator.night.letters import read_letters, unopened_chats
from adjudicator.night.orders import OrderBook
from adjudicator.night.resolution import Night, left_to_the_host, missed_duties, resolve
from adjudicator.phases import FIRST_NIGHT
from adjudicator.record.decisions import NightDead
from adjudicator.record.draft_kinds import DraftKind
from adjudicator.record.entries import Record
from adjudicator.record.facts import Order, PhaseSnapshot
from adjudicator.record.findings import Finding
from adjudicator.settling import is_superseded, settled_keys


@dataclass(frozen=True)
class Review:
    """A review depends on the record alone. Only proposals depend on the current time."""

    record: Record

    @cached_property
    def game(self) -> Game:
        return fold(self.record)

    # The deadlines.

    @cached_property
    def _set_closing(self) -> datetime | None:
        """The votes are counted up to this time, to find whether a majority has closed the day sooner."""
        period = self.game.period
        return deadlines.closing(self.record, period) if period else None

    @property
    def majority(self) -> Majority | None:
        return self.tally.majority if self.game.options.majority else None

    @cached_property
    def closing(self) -> datetime | None:
        return min(self._set_closing, self.majority.at) if self._set_closing and self.majority else self._set_closing

    @cached_property
    def doctor_closing(self) -> datetime | None:
        period = self.game.period
        return deadlines.doctor_closing(self.game, self.record, period) if period else None

    def passed(self, deadline: datetime | None) -> datetime | None:
        """Returns the deadline if it has safely passed, and otherwise None."""
        period = self.game.period
        if period and deadline and deadlines.has_passed(self.game, self.record, period, deadline):
            return deadline
        return None

    @cached_property
    def closed_at(self) -> datetime | None:
        return self.passed(self.closing)

    @property
    def awaited(self) -> datetime | None:
        """Returns the next deadline after which the forum must be read in full."""
        if self.game.pause.on:
            return None
        if self.majority:
            return None if self.closed_at else self.closing
        silent = (silence.notice.at for silence in self._silences if not silence.broken)
        times = (*silent, self.closing, self.doctor_closing)
        return min((time for time in times if time and not self.passed(time)), default=None)

    # The thread.

    @cached_property
    def conduct(self) -> Conduct:
        return judge_conduct(self.game, read_posts(self.game, self.record, self._set_closing), self._set_closing)

    @cached_property
    def tally(self) -> Tally:
        return count_votes(self.game, self.record, self.conduct, self.passed(self._set_closing), self._mail[1])

    @cached_property
    def count_requests(self) -> tuple[list[PlayerPost], list[Letter]]:
        """Returns the posts and the private messages that ask for a vote count."""
        letters = self.dialogue.letters if self.dialogue else ()
        return (
            posts_wanting_count(self.game, self.conduct),
            [letter for letter in letters if letter_wants_count(self.game, letter)],
        )

    @property
    def posts(self) -> dict[str, int]:
        """Counts each player's posts toward the limit. A blitz keeps the count of its day."""
        periods = self.game.periods
        if self.game.phase.kind == "blitz" and len(periods) > 1 and periods[-2].snapshot:
            return periods[-2].snapshot.posts
        return dict(self.conduct.posts)

    @property
    def absent(self) -> list[Player]:
        return absent_players(self.game, self.record, self.tally)

    @cached_property
    def result(self) -> ties.Result | None:
        """Returns what the vote has decided, once it has closed."""
        return ties.decide(self.game, self.record, self.tally, self.closed_at) if self.closed_at else None

    @cached_property
    def _silences(self) -> list[Silence]:
        return list(silences(self.game, self.conduct, self.closing)) if self.game.options.silent_hours else []

    # The private messages.

    @cached_property
    def _mail(self) -> tuple[Dialogue | None, list[Finding]]:
        """Reads the private messages once, for both the orders and the findings."""
        if not (self.game.period and self._set_closing and self.doctor_closing):
            return None, []
        book = OrderBook(self.game, self.game.period, self._set_closing, self.doctor_closing)
        return read_letters(self.game, self.record, book)

    @property
    def dialogue(self) -> Dialogue | None:
        return self._mail[0]

    @property
    def book(self) -> OrderBook | None:
        return self.dialogue.book if self.dialogue else None

    @cached_property
    def overruled_dead(self) -> tuple[str, ...] | None:
        period = self.game.period
        entry = self.record.last(NightDead, after=period.entry) if period else None
        return entry.body.players if entry else None

    @cached_property
    def night(self) -> Night | None:
        if not (self.book and self.game.phase.has_orders):
            return None
        return resolve(self.game, self.book.standing, self.overruled_dead)

    @property
    def owes_doctor_a_list(self) -> bool:
        """The Doctor has yet to get his list, and the host has not decided the night without him."""
        night, period = self.night, self.game.period
        if not (period and night and night.needs_list) or self.overruled_dead is not None:
            return False
        return not deadlines.is_list_waived(self.record, period)

    @cached_property
    def all_orders(self) -> list[Order]:
        """Returns the orders that stood at the close of each night, followed by tonight's."""
        tonight = self.book.standing.values() if self.book else ()
        return [*(order for snapshot in self.game.snapshots for order in snapshot.orders), *tonight]

    # The findings.

    @cached_property
    def findings(self) -> dict[str, Finding]:
        """Returns every finding of the game so far by its key, the oldest first."""
        past = [finding for snapshot in self.game.snapshots for finding in snapshot.findings]
        found: dict[str, Finding] = {}
        for finding in past + self._fresh_findings:
            found.setdefault(finding.key, finding)
        return dict(sorted(found.items(), key=lambda item: item[1].at))

    @cached_property
    def _fresh_findings(self) -> list[Finding]:
        """Returns the findings of this review, without those kept in the snapshots of closed phases."""
        game, period = self.game, self.game.period
        return [
            *self.conduct.findings,
            *self.tally.findings,
            *(silence.notice for silence in self._silences if silence.broken or self.passed(silence.notice.at)),
            *([self.result.question] if self.result and self.result.question else ()),
            *self._mail[1],
            *find_hints(game, self.conduct, self.tally, self.closed_at),
            *questions_to_the_host(game, self.conduct),
            *self._night_findings(),
            *(unseen_changes(game, self.record, period, self.doctor_closing) if period and self.doctor_closing else ()),
        ]

    def _night_findings(self) -> Iterator[Finding]:
        game = self.game
        if self.night:
            yield from left_to_the_host(game, self.night)
        if not game.options.read_messages:
            return
        if self.night and self.overruled_dead is None:
            yield from missed_duties(game, self.night, self.closed_at, self.passed(self.doctor_closing))
        if game.phase == FIRST_NIGHT and self.closed_at:
            yield from unopened_chats(game, self.record, self.closed_at)

    @cached_property
    def unsettled(self) -> dict[str, Finding]:
        """Returns the findings that still wait for the host."""
        settled = settled_keys(self.game, self.record, self.findings, self.dialogue)
        return {key: found for key, found in self.findings.items() if key not in settled and self._matters(found)}

    @cached_property
    def open_orders(self) -> tuple[Finding, ...]:
        """Returns the messages that may be orders, and the refused orders whose senders have not yet been told (D3)."""
        night = self.night
        unaware = {player.id for player in night.owing} if night else set()
        if night and night.doctor and night.waits_for_doctor:
            unaware.add(night.doctor.id)
        return tuple(
            finding
            for finding in self.unsettled.values()
            if (finding.kind == "unclear_order" and not self._superseded(finding))
            or (finding.kind == "refused_order" and finding.player in unaware and finding.key in self._fresh_keys)
        )

    @property
    def all_orders_in(self) -> bool:
        """Says whether the night still runs although it waits for nobody, so that it may be closed early (N10)."""
        night = self.night
        if not (night and night.orders) or self.closed_at or self.game.pause.on:
            return False
        return not (night.owing or night.waits_for_doctor or self.open_orders)

    def unheeded(self, grounds: Sequence[Finding]) -> tuple[Finding, ...]:
        """Returns the host's own posts that may have changed the phase before a player's supposed violation."""
        posts = self._unsettled_by_kind.get("host_post", ())
        return tuple(post for post in posts if any(post.at <= ground.at for ground in grounds))

    @property
    def unknown_announcements(self) -> list[Finding]:
        """Returns the host's own posts in this phase that look like announcements, until he explains them."""
        posts = self._unsettled_by_kind.get("host_post", ())
        return [post for post in posts if post.key in self._fresh_keys]

    @cached_property
    def _unsettled_by_kind(self) -> dict[str, list[Finding]]:
        by_kind: dict[str, list[Finding]] = {}
        for finding in self.unsettled.values():
            by_kind.setdefault(finding.kind, []).append(finding)
        return by_kind

    def letters(self, *topics: str) -> tuple[Finding, ...]:
        """Returns the players' unanswered messages on these topics (N14)."""
        return tuple(f for f in self._unsettled_by_kind.get("player_message", ()) if f.why in topics)

    def _matters(self, finding: Finding) -> bool:
        """Says whether the host can still do anything about the finding."""
        game = self.game
        if game.period is None:
            return False
        if finding.is_violation:
            player = game.players[finding.player or ""]
            return not player.death and player.seated_before(finding.at)
        if finding.kind in ("host_order", "block_circle"):
            return finding.key in self._fresh_keys
        if finding.why == "owes_order":  # A later order does not answer what the player may have asked.
            return finding.key in self._fresh_keys
        if finding.kind in ("unclear_vote", "near_vote", "private_vote", "unclear_order") or finding.why == "musing":
            return finding.key in self._fresh_keys and not self._superseded(finding)
        if finding.kind == "player_message":
            return True
        if finding.kind == "silent":
            is_reminded = DraftKind.REMINDER.key("silent", finding.about) in self.record.published
            return not is_reminded and any(s.notice == finding and not s.broken for s in self._silences)
        # Other notices stay until the phase after theirs ends.
        previous = game.periods[-2] if len(game.periods) > 1 else game.period
        return finding.at >= previous.opened.at

    @cached_property
    def _fresh_keys(self) -> set[str]:
        return {finding.key for finding in self._fresh_findings}

    def _superseded(self, finding: Finding) -> bool:
        return is_superseded(self.game, finding, self.tally, self.book)

    def snapshot(self, now: datetime) -> PhaseSnapshot:
        """Records the running phase as it stands, for the post that closes it."""
        recorded = {finding.key for snapshot in self.game.snapshots for finding in snapshot.findings}
        return PhaseSnapshot(
            last_entry=self.record.last_entry,
            taken_at=now,
            findings=tuple(finding for key, finding in self.findings.items() if key not in recorded),
            history=tuple(self.tally.history),
            ballots=tuple(self.tally.ballots.values()),
            posts=self.posts,
            present=tuple(sorted(self.tally.present)),
            orders=tuple(self.book.standing.values()) if self.book else (),
        )

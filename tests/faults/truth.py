"""The game as the rules would judge it if they saw each act as it was made, with no network, journal or daemon."""

from collections import namedtuple
from dataclasses import replace
from datetime import timedelta

from adjudicator.game.threads import HIDDEN_POST
from adjudicator.proposals.in_order import propose
from adjudicator.record.decisions import Settle
from adjudicator.record.entries import Entry, Published, ReadComplete, Record
from adjudicator.record.facts import PhaseSnapshot
from adjudicator.record.findings import Source
from adjudicator.review import Review
from scraper.bbcode import to_spans
from scraper.changes import MessageSeen, PostEdited, PostSeen
from scraper.model import EditLine, Message, Post, Stamp

Letter = namedtuple("Letter", "id author at")


class Truth:
    """Its times are rounded as the board shows them, since no reader could know more."""

    def __init__(self, board, setup):
        self.board, self._entries, self._posts = board, [], {}
        self.tallies = {}  # by a closed phase, each voter's target
        self.edits = {}  # by a post's id, when the post was written
        self.decided(setup)

    def _add(self, body):
        self._entries.append(Entry(len(self._entries) + 1, self.board.clock.now(), body))
        self._review = None

    @property
    def review(self):
        self._review = self._review or Review(Record(list(self._entries)))
        return self._review

    def decided(self, decision):
        self._add(decision)
        self.game = self.review.game

    def posted(self, post_id, author, text, topic):
        stamp = self._stamp(rounded=self.board.quirks.is_version_3_0)
        post = Post(id=post_id, author=author, stamp=stamp, spans=to_spans(text))
        self._posts[post_id] = post
        self._add(PostSeen(post, topic=topic))

    def posted_in_secret(self, post_id, author, text, topic):
        stamp = self._stamp(rounded=self.board.quirks.is_version_3_0)
        readers = (self.game.setup.host, *(player.member for player in self.game.mafia()))
        message = Message(
            id=HIDDEN_POST + post_id, author=author, stamp=stamp, spans=to_spans(text), recipients=readers
        )
        self._add(MessageSeen(message, stamp.earliest, topic=topic))

    def edited(self, stored, text):
        now, self.edits[stored.id] = self.board.clock.now(), stored.at
        post = replace(self._posts[stored.id], spans=to_spans(text), edit=EditLine(Stamp.exact(now)))
        self._add(PostEdited(post, since=now, marked=True, hideable=False))

    def wrote(self, stored):
        stamp, spans = self._stamp(rounded=True), to_spans(stored.text)
        if (closing := self.review.closing) and stamp.at < closing < self.board.clock.now():
            stamp = self._stamp(rounded=False)  # The read at an early close shows that the letter came after it.
        told = {"subject": stored.subject, "recipients": stored.to, "exchange": stored.exchange}
        self._add(MessageSeen(Message(id=stored.id, author=stored.author, stamp=stamp, spans=spans, **told), stamp.at))

    def letter(self, letter_id):
        entry = next(e for e in self._entries if isinstance(e.body, MessageSeen) and e.body.message.id == letter_id)
        return Letter(letter_id, entry.body.message.author, entry.at)

    def proposals(self):
        """By key, what the rules would publish now."""
        now = self.board.clock.now()
        self._add(ReadComplete(now))
        # These rules see each act as it is made, so one that they doubt was in fact late.
        for key in [key for key, finding in self.review.unsettled.items() if finding.why == "near_deadline"]:
            self._add(Settle(key))
        return {proposal.key: proposal for proposal in propose(self.review, now)}

    def published(self, intent, writing_id):
        """The game goes on as it was announced, even if that was wrong."""
        now = self.board.clock.now()
        self.tallies[self.game.phase] = self.votes()
        facts = (self.review.snapshot(now) if isinstance(fact, PhaseSnapshot) else fact for fact in intent.facts)
        self.decided(Published(replace(intent, facts=tuple(facts)), Source(writing_id, now)))

    def votes(self):
        return {voter: ballot.target for voter, ballot in self.review.tally.ballots.items()}

    def readings(self, earliest, latest, last_post):
        """Yields the game as a reader could have seen it between those times, if he had read that post."""
        entries = self._entries
        posts = [entry for entry in entries if isinstance(entry.body, PostSeen)]
        named = next((entry for entry in posts if entry.body.post.id == last_post), None)
        # Of two posts of one moment in different threads, neither is the earlier.
        needed = {
            e.seq
            for e in posts
            if named and (e.at < named.at or (e.seq <= named.seq and e.body.topic == named.body.topic))
        }
        needed |= {entry.seq for entry in posts if entry.at + timedelta(minutes=1) < earliest}
        edits = [entry.seq for entry in entries if isinstance(entry.body, PostEdited)]
        for last in (0, *(entry.seq for entry in posts if entry.seq not in needed and entry.at <= latest)):
            unread = {entry.seq for entry in posts if entry.seq > last} - needed
            for missed in ((), *([edit] for edit in edits), edits):
                yield Review(Record([e for e in entries if e.seq not in unread and e.seq not in missed]))

    def _stamp(self, rounded):
        now = self.board.clock.now().replace(microsecond=0)
        return Stamp.to_the_minute(now.replace(second=0)) if rounded else Stamp.exact(now)

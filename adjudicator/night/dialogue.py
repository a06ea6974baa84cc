"""Follows our questions about unclear orders and requests, and the players' answers to them (N11, X2).

    the player   «Убиваю Ко»                            the notice `unclear_order`
    we           «Не понял, кого: Коля или Костя?»      a draft of the kind `question`
    the player   «второго»                              an order for Костя, which closes the notice

A published question stores its alternatives, so «второго» keeps its meaning whatever the host does next. Only a player
whose order we could take now is asked, so a question tells nobody anything that his role message did not.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from adjudicator.night import slots
from adjudicator.night.letter import Letter
from adjudicator.night.orders import OrderBook
from adjudicator.reading.letters.answers import Alternatives, read_answer
from adjudicator.reading.letters.sender import Sender, vocabulary_of
from adjudicator.record.draft_kinds import DraftKind
from adjudicator.record.entries import Moment, Published, Record
from adjudicator.record.facts import Order
from adjudicator.record.findings import Finding
from adjudicator.roles import EXTENSION, PASS, Act
from config.grammar import alphabetical

MOST_QUESTIONS = 3  # to one player in one phase; after that only the host writes to him
MOST_NAMES = 4  # in one question

Reading = tuple[Order | None, list[Finding]]

# Every review reads the whole night again.
_read_answer = lru_cache(maxsize=256)(read_answer)


@dataclass(frozen=True)
class Question:
    letter: Letter
    notice: Finding
    alternatives: Alternatives
    orders_before: int  # how many of his orders had been accepted; one more makes the question pointless


@dataclass
class Dialogue:
    """Is given the running phase's letters in the forum's order."""

    book: OrderBook
    record: Record
    letters: Sequence[Letter]
    answered: dict[str, bool] = field(default_factory=dict)  # by a closed notice's key, whether it was an order
    _latest: dict[str, Question] = field(default_factory=dict)  # by player

    def follow(self, letter: Letter, order: Order | None, notices: list[Finding]) -> Reading:
        """Takes a letter as it reads alone, and returns it as it reads in the light of our question."""
        question = self._standing(letter.sender.id)
        asked = question and self._was_sent(question, letter.moment)
        if question and asked and (reading := self._as_an_answer(letter, question)):
            return reading
        notice = next((notice for notice in notices if notice.kind == "unclear_order"), None)
        if notice and not order and (notice.candidates or notice.why != "owes_order" or not question):
            self._latest.pop(letter.sender.id, None)
            # A reply that we cannot make out is left to the host, since asking again would only repeat the question.
            if (notice.candidates or not asked) and self._is_worth_asking(letter, notice):
                self._ask(letter, notice, Alternatives((notice.act,) if notice.act else (), notice.candidates))
        elif order:
            self._latest.pop(letter.sender.id, None)
        return order, notices

    def to_ask(self, now: Moment) -> list[Question]:
        """Lists the questions whose answers could still be taken."""
        standing = filter(None, map(self._standing, self._latest))
        return [q for q in standing if self._times_asked(q.letter, now) < MOST_QUESTIONS and self._acts(q.letter, now)]

    def _standing(self, player: str) -> Question | None:
        question = self._latest.get(player)
        return question if question and question.orders_before == self._orders_of(player) else None

    def _orders_of(self, player: str) -> int:
        return sum(order.actor == player for order in self.book.accepted)

    def _was_sent(self, question: Question, moment: Moment) -> bool:
        return any(since <= moment and a.letter == question.letter.key for since, a in self.book.period.questions)

    def _times_asked(self, letter: Letter, moment: Moment) -> int:
        return sum(since <= moment and a.player == letter.sender.id for since, a in self.book.period.questions)

    def _as_an_answer(self, letter: Letter, question: Question) -> Reading | None:
        may_answer_another = self._may_answer_an_ally(letter, question) or self._may_answer_the_host(letter, question)
        if letter.entry.body.shared or may_answer_another:
            return None
        game, sender = self.book.game, letter.sender
        words = Sender(sender.id, vocabulary_of(game.rulebook, sender.role))
        left = _read_answer(letter.message.spans, game.names, words, slots.acts_of(game, sender), question.alternatives)
        if left is None:
            return None
        self.answered[question.notice.key] = left != "no"
        del self._latest[sender.id]
        if left == "no":  # If it was no order, it may have been a question for the host.
            return None, [question.letter.finding("player_message")] if "?" in question.notice.text else []
        if left.is_one_order:
            return letter.order(game, left.acts[0], next(iter(left.players), None)), []
        act = left.acts[0] if len(left.acts) == 1 else None
        notice = letter.finding("unclear_order", candidates=left.players, act=act)
        self._ask(letter, notice, left)
        return None, [notice]

    def _may_answer_an_ally(self, letter: Letter, question: Question) -> bool:
        """In a family's conversation, «да» is ours only if nobody else has written there since the unclear order."""
        since = (other for other in self.letters if question.letter.moment < other.moment < letter.moment)
        return bool(letter.chat) and any(
            other.chat == letter.chat and other.sender is not letter.sender for other in since
        )

    def _may_answer_the_host(self, letter: Letter, question: Question) -> bool:
        """If the host has written to him in between, «да» may be the answer to that."""
        readers, since = {member.id for member in letter.sender.accounts}, question.letter.entry.seq
        written = [item.seq for item in self.record.by_hand if readers & item.to]
        for entry in self.record.all(Published, after=since):
            if entry.body.intent.kind is DraftKind.WORDS and any(m.id in readers for m in entry.body.intent.to):
                written.append(entry.seq)
        return any(since < seq < letter.entry.seq for seq in written)

    def _is_worth_asking(self, letter: Letter, notice: Finding) -> bool:
        """A question of his own is for the host or his allies, and talk among allies is interrupted only once."""
        if "?" in notice.text and (letter.chat or not (notice.candidates or notice.act == EXTENSION)):
            return False
        return notice.why != "musing" or not self._times_asked(letter, letter.moment)

    def _ask(self, letter: Letter, notice: Finding, meant: Alternatives) -> None:
        """A question that was sent waits for its answer, even if we would not ask it now."""
        sent = (Alternatives(a.acts, a.players) for _, a in self.book.period.questions if a.letter == letter.key)
        if offer := next(sent, None) or self._offer(letter, meant):
            self._latest[letter.sender.id] = Question(letter, notice, offer, self._orders_of(letter.sender.id))

    def _offer(self, letter: Letter, meant: Alternatives) -> Alternatives | None:
        """Offers only what would be accepted. He knows every reason for a refusal, so leaving one out tells nothing."""
        open_acts = self._acts(letter, letter.moment)
        acts = tuple(act for act in open_acts if act in meant.acts)
        if not acts and meant != Alternatives((EXTENSION,)):
            acts = tuple(act for act in open_acts if act not in (PASS, EXTENSION))
        if not acts:
            return None
        allowed = [player for player in meant.players if any(self._allows(letter, act, player) for act in acts)]
        if not Alternatives(acts).needs_player or len(allowed) > MOST_NAMES:
            return Alternatives(acts)
        players = self.book.game.players
        return Alternatives(acts, tuple(sorted(allowed, key=lambda player: alphabetical(players[player].name))))

    def _acts(self, letter: Letter, moment: Moment) -> list[Act]:
        """Lists the orders that the sender could give at that moment, and a request unless he has just made one."""
        living = [player.id for player in self.book.game.alive]
        has_asked = any(request.actor == letter.sender.id for request in self.book.requests)
        return [
            act
            for act in slots.acts_of(self.book.game, letter.sender)
            if not (act == EXTENSION and has_asked)
            for targets in [living if Alternatives((act,)).needs_player else [None]]
            if any(self._allows(letter, act, target, moment) for target in targets)
        ]

    def _allows(self, letter: Letter, act: Act, target: str | None, moment: Moment | None = None) -> bool:
        moment = moment or letter.moment
        order = letter.order(self.book.game, act, target)
        return moment >= self.book.period.opened and not self.book.fault(order, moment)

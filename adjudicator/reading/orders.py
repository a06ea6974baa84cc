"""What a private message asks of the host (N3, N4, N9, N11, N14, X2). Whether it may is for the rules to say."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal, TypeVar

from adjudicator.reading import order_words as table
from adjudicator.reading.common_words import NEGATIONS, is_ordinary
from adjudicator.reading.cues import Clause, Cue, bare_names, clauses_of, cues_of, is_spared, targets_of
from adjudicator.reading.fits import Fit
from adjudicator.reading.names import Mention, Names
from adjudicator.reading.order_words import Act, Side, Topic
from adjudicator.reading.words import Phrases, Word, Words, own_text, split
from scraper.model import Span

__all__ = ["Act", "Request", "read_message"]

T = TypeVar("T")

_MOST_WORDS = 1500  # a longer message is left to the host
_QUOTED_LINE = re.compile(r"^[ \t]*>.*$", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Request:
    kind: Literal["shoot", "check", "visit", "heal", "pass", "side", "extension", "unclear", "talk"]
    target: str | None = None
    side: Side | None = None
    candidates: tuple[str, ...] = ()  # of an unclear one, with its probable act
    act: Act | None = None
    topic: Topic | None = None


@dataclass(frozen=True, slots=True)
class _Saying:
    """One clause's part in an order."""

    at: int
    kind: Literal["order", "pass", "spare", "bare"]
    act: Act | None = None
    players: tuple[str, ...] = ()
    firm: bool = True


def read_message(spans: tuple[Span, ...], names: Names, *, sender: str, usual: Act | None, bare_name: bool) -> Request:
    """`usual` is what the sender's role means by «выбираю Васю», and `bare_name` whether a name alone orders it."""
    words = split(_QUOTED_LINE.sub("", own_text(spans)))
    read = words[:_MOST_WORDS]
    topic = next((topic for topic, phrases in table.TOPICS.items() if phrases.occur_in(read)), None)
    if len(words) > _MOST_WORDS:
        return Request("talk" if topic == "last_words" else "unclear", topic=topic)
    request = _Message(clauses_of(words, names), names, sender, usual, bare_name).request()
    if request.kind == "unclear" and topic and (topic != "wish" or not request.candidates or not request.act):
        return Request("talk", topic=topic)
    return replace(request, topic=topic)


@dataclass(frozen=True)
class _Message:
    clauses: list[Clause]
    names: Names
    sender: str
    usual: Act | None
    bare_name: bool

    def request(self) -> Request:
        readings = [self._order(), self._side(), self._extension()]
        found = [reading for reading in readings if reading]
        clear = [reading for reading in found if reading.kind != "unclear"]
        if len(clear) > 1 and clear[0].kind == "pass":
            return clear[1]
        return next(iter(clear or found), None) or self._leftover()

    def _order(self) -> Request | None:
        sayings = list(self._sayings())
        if not any(saying.kind == "order" and (saying.players or saying.firm) for saying in sayings):
            sayings = [self._as_order(saying) if saying.kind == "bare" else saying for saying in sayings]
        standing: _Saying | None = None
        for saying in sayings:
            standing = self._after(standing, saying)
        if standing is None:
            return None
        firm = standing.firm and not any(map(_retracts, self.clauses[standing.at + 1 :]))
        if standing.kind == "pass" and firm:
            return Request("pass")
        if standing.kind == "order" and firm and standing.act and len(standing.players) == 1:
            return Request(standing.act, standing.players[0], act=standing.act)
        return Request("unclear", candidates=standing.players or self._suggestions(), act=standing.act or self.usual)

    def _after(self, standing: _Saying | None, new: _Saying) -> _Saying | None:
        """What stands once a further clause is read."""
        if standing is None:
            return None if new.kind == "bare" else new
        between = self.clauses[standing.at + 1 : new.at + 1]
        changed = any(_retracts(clause) or _corrects(clause) for clause in between)
        if new.kind == "bare":
            return self._after_a_name(standing, new, changed)
        if new.kind == "spare":
            undone = standing.kind == "order" and standing.act == new.act and set(new.players) & set(standing.players)
            return replace(standing, firm=False) if undone else standing
        if standing.kind == "spare" or (new.firm and (changed or not standing.firm or _is_vague(standing))):
            return new if not (_is_vague(new) and standing.players and not changed) else standing
        if new.kind == "pass":  # «Проверяю Настю, стрелять не буду»
            other_act = new.act not in (None, standing.act) or standing.kind == "pass"
            return standing if other_act else replace(standing, firm=False)
        if standing.kind == "pass" and new.firm and new.players:
            return new
        same = new.players == standing.players and new.act in (None, standing.act)
        if same and new.firm:
            return replace(standing, at=new.at)
        if not changed and (not new.players or (not new.firm and self._is_afterthought(new, standing))):
            return standing
        return _Saying(new.at, "order", new.act or standing.act, _unique(standing.players, new.players), firm=False)

    def _after_a_name(self, standing: _Saying, name: _Saying, changed: bool) -> _Saying:
        if standing.kind == "pass" and not changed:
            return standing
        if changed or standing.kind == "spare" or not standing.players:
            follows = changed or all(self._is_blank(at) for at in range(standing.at + 1, name.at))
            firm = name.firm and (standing.firm or standing.kind == "spare" or changed)
            return _Saying(name.at, "order", standing.act or self.usual, name.players, firm) if follows else standing
        signed = name.players == (self.sender,) and name.at == len(self.clauses) - 1
        if name.players == standing.players or signed or self._is_address(name.at):
            return standing
        return replace(standing, players=_unique(standing.players, name.players), firm=False)

    def _sayings(self) -> Iterator[_Saying]:
        for at, clause in enumerate(self.clauses):
            cues = [cue for cue in cues_of(clause, self.usual) if cue.mood == "meant"]
            if table.OTHER_NIGHTS.occur_in(clause.unnamed) or self._is_hearsay(at):
                continue
            if self._passes(clause):
                yield _Saying(at, "pass", firm=self._is_firm(at) and not table.FOR_NOW.occur_in(clause.words))
            elif cues and (saying := self._cued(at, cues)):
                yield saying
            elif players := self._bare_players(clause):
                yield _Saying(at, "bare", None, players, self._is_firm(at))

    def _cued(self, at: int, cues: list[Cue]) -> _Saying | None:
        clause, firm = self.clauses[at], self._is_firm(at)
        affirmed = [cue for cue in cues if not cue.negated]
        strong = [cue for cue in affirmed or cues if not cue.weak]
        acts = _unique(cue.act for cue in strong or affirmed or cues if cue.act)
        if self.usual in acts and set(acts) <= {self.usual, "visit"} or acts == ("visit",) and self.usual:
            acts = (self.usual,) if self.usual and (len(acts) > 1 or _takes(clause)) else acts
        act, firm = acts[0] if acts else self.usual, firm and len(acts) < 2
        aimed, spared = targets_of(clause, affirmed or cues)
        players = _players(aimed) or self._implied(at, cues)
        if not affirmed or (table.NOBODY.occur_in(clause.unnamed) and not players):
            if players or _players(clause.mentions):
                return _Saying(at, "spare", act, players or _players(clause.mentions), firm=False)
            passes = strong or table.NOBODY.occur_in(clause.words)
            return _Saying(at, "pass", act, (), firm and not table.FOR_NOW.occur_in(clause.words)) if passes else None
        if spared and not aimed:
            return _Saying(at, "spare", act, _players(spared), firm=False)
        if players or self._awaits_a_name(at) or (strong and not _is_idle(clause, strong)):
            return _Saying(at, "order", act, players or self._name_before(at), firm)
        return (
            _Saying(at, "order", act, (), firm=False)
            if _has_a_stranger(clause) and not _is_idle(clause, cues)
            else None
        )

    def _implied(self, at: int, cues: list[Cue]) -> tuple[str, ...]:
        """«себя», or «его» where only one player has been named."""
        clause = self.clauses[at]
        spoken = {place for cue in cues if len(cue.place) > 1 for place in cue.place}
        rest = table.SIDES["self"].struck_from([word for place, word in enumerate(clause.words) if place not in spoken])
        if table.ONESELF.occur_in(Phrases("у себя, с собой, к себе, для себя, себе").struck_from(rest)):
            return (self.sender,)
        left = table.BRIDGES.struck_from(table.FILLERS.struck_from(rest))
        if table.THAT_PLAYER.occur_in(left) and all(not word.is_likely("NOUN") for word in left):
            return _players(
                mention for other in self.clauses[:at] for mention in other.mentions if not mention.doubtful
            )
        return ()

    def _awaits_a_name(self, at: int) -> bool:
        following = next((clause for clause in self.clauses[at + 1 : at + 5] if not clause.is_empty), None)
        return following is not None and bool(self._bare_players(following))

    def _name_before(self, at: int) -> tuple[str, ...]:
        """«Васю, пожалуй, проверю»."""
        earlier = next((place for place in range(at - 1, -1, -1) if not self.clauses[place].is_empty), None)
        if (
            earlier is None
            or self._awaits_a_name(at)
            or _has_a_stranger(self.clauses[at])
            or not self._is_firm(earlier)
        ):
            return ()
        return () if self._is_address(earlier) else self._bare_players(self.clauses[earlier])

    def _bare_players(self, clause: Clause) -> tuple[str, ...]:
        if mentions := bare_names(clause):
            return _players(mention for mention in mentions if not is_spared(clause, mention))
        rest = table.CORRECTING.struck_from(table.FILLERS.struck_from(clause.words))
        return (self.sender,) if [word.plain for word in rest] in (["себя"], ["myself"], ["меня"]) else ()

    def _as_order(self, name: _Saying) -> _Saying:
        """A name with no verb: an order from some roles, unless it only addresses the player."""
        if any(cues_of(clause, self.usual) and not clause.mentions for clause in self.clauses[: name.at]):
            name = replace(name, firm=name.firm and self.bare_name)
        firm = name.firm and self.bare_name and not self._is_address(name.at)
        return _Saying(name.at, "order", self.usual, name.players, firm)

    def _is_address(self, at: int) -> bool:
        """«Петя, ты как?»"""
        clause = self.clauses[at]
        others = [other for other in self.clauses[at + 1 : at + 3] if other.sentence == clause.sentence]
        said = [word for other in others for word in other.words]
        as_written = all(mention.fit in (Fit.WRITTEN, Fit.WORD) for mention in clause.mentions)
        explained = Phrases("он, она, потому, так как, he, she, because").occur_in(said[:3])
        return bool(clause.mentions) and as_written and bool(table.FILLERS.struck_from(said)) and not explained

    def _is_blank(self, at: int) -> bool:
        clause = self.clauses[at]
        return clause.is_empty or bool(bare_names(clause)) or not table.HEDGES.struck_from(clause.words)

    def _is_afterthought(self, new: _Saying, standing: _Saying) -> bool:
        """«Проверяю Васю. Если он мафия, убью его» does not undo the check."""
        return new.players == standing.players and self.clauses[new.at].sentence != self.clauses[standing.at].sentence

    def _is_hearsay(self, at: int) -> bool:
        words, previous = self.clauses[at].unnamed, self.clauses[at - 1].words if at else ()
        if table.HEARSAY.occur_in(table.NO_HEDGES.struck_from(words)):
            return True
        if not words or self.clauses[at].words[0].first:
            return False
        concluded = Phrases("так что, решить, решено").occur_in(previous[-1:]) or previous[-1].plain == "так"
        told = table.HEARSAY.occur_in(previous[-1:]) and not Phrases("а, но, but").open(words)
        return told or (table.SUBORDINATING.open(words) and not concluded and not table.FOR_NOW.open(words))

    def _is_firm(self, at: int) -> bool:
        """Neither a question, nor a musing, nor a condition."""
        clause = self.clauses[at]
        nearby = range(max(0, at - 6), min(len(self.clauses), at + 7))
        sentence = {place: self.clauses[place] for place in nearby if self.clauses[place].sentence == clause.sentence}
        for place, other in sentence.items():
            words = table.NO_HEDGES.struck_from(other.unnamed)
            tag = place > at and clause.asked and table.TAG_QUESTIONS.open(words)
            only_a_hedge = abs(place - at) == 1 and not table.HEDGES.struck_from(table.FILLERS.struck_from(words))
            musing = table.HEDGES.occur_in(words) and not tag and (place == at or only_a_hedge)
            if table.CONDITIONS.occur_in(words) or (musing and not (place > at and self._explains(place))):
                return False
        later = [other for place, other in sentence.items() if place > at]
        return not clause.asked or any(table.TAG_QUESTIONS.open(other.words) for other in later[:1])

    def _explains(self, at: int) -> bool:
        """«Убиваю Васю, думаю, он шериф»: the doubt is about the reason."""
        return at + 1 < len(self.clauses) and self.clauses[at + 1].sentence == self.clauses[at].sentence

    def _passes(self, clause: Clause) -> bool:
        words = clause.unnamed
        if table.NOBODY.occur_in(words) and not table.BRIDGES.struck_from(
            table.FILLERS.struck_from(table.NOBODY.struck_from(words))
        ):
            return not any(mention.fit is Fit.WRITTEN for mention in clause.mentions)
        affirmed = (at for at in table.PASSING.places(words) if not NEGATIONS.occur_in(words[: at.start][-1:]))
        if not any(affirmed) or any(not mention.doubtful for mention in clause.mentions):
            return False
        rest = table.BRIDGES.struck_from(table.FILLERS.struck_from(table.PASSING.struck_from(words)))
        for phrases in (*table.ACTS.values(), table.CHOOSING, table.ROLES, table.HEDGES, table.FOR_NOW, table.PASSED):
            rest = phrases.struck_from(rest)
        return not table.RETRACTING.struck_from(table.CORRECTING.struck_from(rest))

    def _side(self) -> Request | None:
        chosen: list[Side] = []
        firm = True
        for at, clause in enumerate(self.clauses):
            if _retracts(clause) or _corrects(clause):
                chosen, firm = [], True
            sides = [side for side, phrases in table.SIDES.items() if phrases.occur_in(clause.unnamed)]
            rest: Words = clause.unnamed
            for phrases in (*table.SIDES.values(), table.FILLERS, table.PLAYING, table.CORRECTING, table.RETRACTING):
                rest = phrases.struck_from(rest)
            rest = table.HEDGES.struck_from(table.NO_HEDGES.struck_from(rest))
            plays = Phrases("играю, сыграю, буду играть, играть буду").occur_in(clause.words)
            if sides and not NEGATIONS.occur_in(rest) and (not rest or plays) and self._may_be_a_side(at):
                chosen, firm = [*chosen, *sides], firm and self._is_firm(at)
        if not chosen:
            return None
        return Request("side", side=chosen[0]) if firm and len(set(chosen)) == 1 else Request("unclear")

    def _may_be_a_side(self, at: int) -> bool:
        """«Город, спи спокойно» and «выбираю Тёмного» choose no side."""
        clause = self.clauses[at]
        if Phrases("за, играть, сыграть, сторона, for, side, play").occur_in(clause.words):
            return not any(not mention.doubtful for mention in clause.mentions)
        alone = all(other.is_empty for other in self.clauses if other is not clause)
        return not clause.mentions and (alone or len(clause.words) > 1)

    def _extension(self) -> Request | None:
        found = None
        for at, clause in enumerate(self.clauses):
            words = clause.words
            place = next(table.EXTENDING.places(words), None)
            if found and _retracts(clause):
                found = Request("unclear")
            if place is None or Phrases("спасибо, благодарить, thanks").occur_in(words[: place.start]):
                continue
            if table.POLITE_QUESTIONS.occur_in(words) or (clause.asked and self._pleads(clause)):
                found = Request("extension")
            elif NEGATIONS.occur_in(words) or self._is_hearsay(at) or _is_told(words):
                continue
            elif not found or found.kind == "unclear":
                now = not table.OTHER_NIGHTS.occur_in(words[: place.start])
                found = Request("extension" if self._is_firm(at) and now else "unclear")
        return found

    def _pleads(self, clause: Clause) -> bool:
        said = [word for other in self.clauses if other.sentence == clause.sentence for word in other.words]
        return Phrases("пожалуйста, плиз, please").occur_in(said) and not Phrases("подсказать, сказать").occur_in(said)

    def _leftover(self) -> Request:
        """With no order in known words, a player named may still be one, unless he is plainly only talked of."""
        for clause in self.clauses:
            sure = [mention for mention in clause.mentions if not mention.doubtful]
            cues = cues_of(clause, self.usual)
            words = clause.unnamed
            told = any(word.is_likely("past", "3per", "PRTS") and word.is_likely("VERB", "PRTS") for word in words)
            as_object = any(mention.fit is Fit.DECLINED for mention in sure) and not told
            tonight = Phrases("сегодня, этой ночью, tonight").occur_in(words) and not _is_told(words)
            put_off = any(cue.mood == "meant" and not cue.weak for cue in cues) and not _is_told(words)
            if sure and (as_object or tonight or put_off or (clause.asked and not told)):
                act = next((cue.act for cue in cues if cue.act), self.usual)
                return Request("unclear", candidates=_players(sure), act=act)
        said = [word for clause in self.clauses for word in table.FILLERS.struck_from(clause.words)]
        if self.bare_name and len(said) == 1 and _is_like_a_name(said[0]):
            return Request("unclear", candidates=self.names.near(said), act=self.usual)
        return Request("talk")

    def _suggestions(self) -> tuple[str, ...]:
        named = _players(mention for clause in self.clauses for mention in clause.mentions)
        return named or self.names.near([word for clause in self.clauses for word in clause.words if word.capital])


def _retracts(clause: Clause) -> bool:
    """«Хотя нет», «стоп», «я передумал»."""
    rest = table.CORRECTING.struck_from(table.FILLERS.struck_from(table.RETRACTING.struck_from(clause.words)))
    return table.RETRACTING.occur_in(clause.words) and not rest and not clause.asked


def _corrects(clause: Clause) -> bool:
    opening = clause.words[:3]
    return table.CORRECTING.occur_in(opening) or table.RETRACTING.occur_in(opening[:2])


def _is_vague(saying: _Saying) -> bool:
    return saying.kind == "order" and not saying.players


def _takes(clause: Clause) -> bool:
    """«Забираю Васю» is what the Doctor or a killer may say of his own act."""
    return Phrases("забирать, забрать").occur_in(clause.words) and not Phrases("себе, гости").occur_in(clause.words)


def _is_told(words: Words) -> bool:
    past = [word for word in words if word.is_likely("past") and not word.lemmas & {"решить", "хотеть", "хотеться"}]
    return bool(past)


def _is_idle(clause: Clause, cues: list[Cue]) -> bool:
    """A noun like «жертва» or «выстрел» with nothing to aim it: «спасибо за проверку»."""
    return all(clause.words[cue.place.start].is_likely("NOUN") for cue in cues) and not _has_a_stranger(clause)


def _has_a_stranger(clause: Clause) -> bool:
    return any(not word.first and word.capital and _is_like_a_name(word) for word in clause.words[1:])


def _is_like_a_name(word: Word) -> bool:
    return len(word.plain) > 2 and (
        word.can_be("Name") or (word.capital and not word.first) or not is_ordinary(word.plain)
    )


def _players(mentions: Iterable[Mention]) -> tuple[str, ...]:
    return _unique(*(mention.players for mention in mentions))


def _unique(*groups: Iterable[T]) -> tuple[T, ...]:
    return tuple(dict.fromkeys(item for group in groups for item in group))

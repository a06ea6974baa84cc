"""Reads a player's answer to our question about his unclear order: «да», «Костя», «первого», «проверка» (N11).

The question supplies what such an answer leaves out. Every word of the answer must be understood, or it is no answer.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from adjudicator.reading.letters import order_words, role_words
from adjudicator.reading.letters.sender import Sender
from adjudicator.reading.names.mentions import Mention, unnamed
from adjudicator.reading.names.players import Names
from adjudicator.reading.names.word_match import Quality
from adjudicator.reading.text.common_words import COURTESIES
from adjudicator.reading.text.words import Phrases, Words, clauses, own_text, respelt, split, without
from adjudicator.roles import EXTENSION, PASS, SIDES, Act
from scraper.model import Span

_MOST_WORDS = 20
_SIGNS = {"+": "да", "+1": "да", "👍": "да", "не": "нет"}  # when they are the whole message
_DRAWN_OUT = re.compile(r"([а-я])\1{2,}")

_YES = Phrases(
    "да, даа, дада, ага, угу, верно, правильно, точно, так точно, именно, конечно, разумеется, естественно",
    "так и есть, подтверждать, все так, он самый, она самая, в точку, ес, da, yes, yep, yeah, yup, correct",
    "right, exactly, confirm, confirmed, sure",
)
_NO = Phrases(
    "нет, неа, да нет, не так, неверно, не верно, неправильно, не ход, не не ход, отбой, просто спросить",
    "net, no, nope, not an order, wrong",
)
_NOT = Phrases("не, not")
_DISBELIEF = Phrases("да ладно, да ну, да уж, да что, ага конечно, ну конечно же нет, yeah right")
_ADDRESSING = Phrases(COURTESIES, "я")
_ONESELF = Phrases("себя, меня, myself, me")
_PLACES = {
    0: Phrases("первый, 1, 1 го, 1 й, first, former"),
    1: Phrases("второй, 2, 2 го, 2 й, second"),
    2: Phrases("третий, 3, third"),
    3: Phrases("четвертый, 4, fourth"),
    -1: Phrases("последний, last, latter"),
}
_BESIDE = Phrases(
    COURTESIES,
    "я, мы, ты, вы, мой, наш, это, его, ее, ну, а, и, же, ж, вот, так, все, ой, блин, ок, ладно, тогда, просто, тут",
    "в, во, на, по, к, про, о, игрок, вариант, ход, цель, сегодня, давай, давайте, пусть будет, пускай будет, выбирать",
    "иметь в виду, иметь ввиду, иметься в виду, речь, понял, поняла, поняли, опечатка, опечатался, опечаталась, т9",
    "автозамена, за путаницу, за опечатку, однозначно, играть, он, тот который, номер, только, канеш",
    "i, it, is, that, the, a, one, option, mean, meant, of course, typo, oh, my, just",
)
_WITH_NO_TARGET: Mapping[str, Phrases] = {PASS: order_words.PASSING} | {side: role_words.SIDES[side] for side in SIDES}


@dataclass(frozen=True, slots=True)
class Alternatives:
    """What an order may be. An empty `players` means that we have nobody to suggest, or that the act needs nobody."""

    acts: tuple[Act, ...]
    players: tuple[str, ...] = ()

    @property
    def needs_player(self) -> bool:
        return any(act not in (*_WITH_NO_TARGET, EXTENSION) for act in self.acts)

    @property
    def is_one_order(self) -> bool:
        return len(self.acts) == 1 and len(self.players) == self.needs_player


def read_answer(
    spans: tuple[Span, ...], names: Names, sender: Sender, powers: tuple[Act, ...], asked: Alternatives
) -> Alternatives | Literal["no"] | None:
    """Returns what is left of the alternatives, "no" if he meant no order, or None if the text is no plain answer."""
    text = own_text(spans).replace("№", "").strip()
    words = respelt(split(_SIGNS.get(text.casefold(), _DRAWN_OUT.sub(r"\1", text))), role_words.OFTEN_MISSPELT)
    if not words or len(words) > _MOST_WORDS or "?" in text or _DISBELIEF.occur_in(words):
        return None
    if any(_may_be_a_word_of_answering(words[mention.start : mention.end]) for mention in names.mentions(words)):
        return None
    said = [word for clause in _affirmed(without(sender.marked(words), _NO), names) for word in clause]
    denies = len(said) < len(words)
    mentions = [mention for mention in names.mentions(said) if not _is_beside(said, mention)]
    if any(_is_addressed(said, mention) for mention in mentions):
        return None
    rest = unnamed(said, mentions)

    words_of = {**sender.vocabulary.acts, **_WITH_NO_TARGET} | {side: sender.vocabulary.sides[side] for side in SIDES}
    acts = [act for act in powers if act in words_of and words_of[act].occur_in(rest)]
    if any(word.is_likely("past") for word in without(rest, _BESIDE)):  # «Костю проверял»
        return None
    rest = without(rest, *(words_of[act] for act in acts))
    players = [_meant(mention, asked) for mention in mentions] + [sender.id for _ in _ONESELF.places(rest)]
    places = [place for place, phrases in _PLACES.items() if phrases.occur_in(rest)]
    agrees = _YES.occur_in(rest)
    if without(rest, _YES, _ONESELF, _BESIDE, *_PLACES.values()):
        return None
    if not (acts or players or places):
        if agrees and not denies and asked.is_one_order:
            return asked
        return "no" if denies and not agrees and _NO.occur_in(words) else None
    if _NO.occur_in(words) and not (_NO.open(words) or _NO.open(without(words, _BESIDE))):  # «Костя. Нет»
        return None

    left = _chosen(asked, set(acts), set(players), places)
    # If we asked about Коля, «нет, Коля» and «да, Костя» contradict themselves.
    return None if asked.is_one_order and (denies if left == asked else agrees and not denies) else left


def _may_be_a_word_of_answering(name: Words) -> bool:
    """A player may be called «Нет» or «Первый», and then that word settles nothing."""
    return not without(name, _YES, _NO, *_PLACES.values())


def _is_beside(words: Words, mention: Mention) -> bool:
    return mention.doubtful and not without(words[mention.start : mention.end], _BESIDE)


def _is_addressed(words: Words, mention: Mention) -> bool:
    """«Спасибо, Костя» chooses nobody."""
    follows = mention.start > 0 and not words[mention.start].first and words[mention.start - 1] in _ADDRESSING
    return follows and mention.fit is Quality.WRITTEN


def _affirmed(words: Words, names: Names) -> Iterator[Words]:
    """Yields the clauses but for one that rules a choice out, as the first does in «не Колю, а Костю»."""
    parts = clauses(words)
    for clause in parts:
        rest = without(unnamed(clause, names.mentions(clause)), _BESIDE, role_words.ANY_ACT, *_WITH_NO_TARGET.values())
        rules_out = len(parts) > 1 and len(rest) == 1 and rest[0] in _NOT and rest[0] is not clause[-1]
        if not rules_out:
            yield clause


def _meant(mention: Mention, asked: Alternatives) -> str | None:
    """A loose match is enough only for a player whom the question named."""
    offered = [player for player in mention.players if player in asked.players]
    is_plain = mention.fit <= (Quality.DECLINED if mention.doubtful else Quality.FAMILIAR)
    fitting = offered or (mention.players if is_plain else ())
    return fitting[0] if len(fitting) == 1 else None


def _chosen(asked: Alternatives, acts: set[Act], players: set[str | None], places: list[int]) -> Alternatives | None:
    for place in places:
        if len(asked.acts) > 1 and len(asked.players) > 1:  # «первого» could belong to either half of the question
            return None
        if len(asked.players) > max(place, 1):
            players.add(asked.players[place])
        elif len(asked.acts) > max(place, 1):
            acts.add(asked.acts[place])
        else:
            return None
    if len(acts) > 1 or len(players) > 1 or None in players:
        return None
    left = Alternatives(tuple(acts) or asked.acts, tuple(filter(None, players)) or asked.players)
    if left.needs_player:
        return left
    return None if players else Alternatives(left.acts)

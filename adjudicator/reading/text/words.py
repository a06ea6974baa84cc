"""Text as words, clauses and sentences, and tables of phrases to look for in them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from rapidfuzz.distance import OSA

from adjudicator.reading.text.green import INVISIBLE, INVISIBLE_LETTERS, as_seen
from adjudicator.reading.text.spelling import plain, sound
from config.grammar import morphology
from scraper.model import Span

# A board that lacks a tag of layout shows it as text.
_NOT_WORDS = re.compile(
    r"https?://\S+|\[/?(?:center|right|left|size|font|align)(?:=[^]\n]{1,30})?\]|"
    r"(?<!\w):[a-z][\w-]{0,24}:|[:;=]-?[DPpOoxXРрД](?!\w)|(?<!\w)(?:[xX]D+|[хХ]Д+|[oOоО]_[oOоО]|8-?\))(?!\w)"
)
# This is a quick test before the slow ones. A colon before a space, as in «Голосую: Коля», begins no smiley.
_MAY_NEED_CLEANING = re.compile(f"[]:;=DД_8\u0301{INVISIBLE_LETTERS}](?<!:(?= |$))")
_WORD = re.compile(r"([^\W_]{1,60}(?:['’](?:(?<=[a-z]n.)t|s|ll|m|d|re|ve)\b|))")
_PHONE_FOOTER = re.compile(
    r"(?:Отправлено|Послано|Надіслано|Sent) (?:с|со|з|из|через|при помощи|from|via|using|with) "
    r"(?=мо[её]|мого|my |телефон|мобил|смартфон|планшет|прилож|[A-Za-z])[^\n]{1,90}\s*$"
)
_LONGEST_FOOTER = 150
_HEARD = dict(zip("юяыбое", "уаиьаи", strict=True))
PAUSE = re.compile(r"[:–—]|\s-")  # a colon or a dash, which sets off a part of a clause
SENTENCE_END = re.compile(r"[.!?…\n]|\){2}")
# An emoji ends a clause too.
_CLAUSE_END = re.compile(r"[.!?…\n,;()*\u2600-\u27bf\U0001f300-\U0001faff]")


@dataclass(frozen=True, slots=True)
class Parse:
    """One way to parse a word: its dictionary form, and OpenCorpora's grammemes, of which the reader uses these.

    Verbs:    VERB finite, INFN infinitive, GRND gerund, PRTF and PRTS participle; `tran` transitive, `actv` active,
              `1per` to `3per` person, `past`, `pres` and `futr` tense, `impr` a command, `excl` one to others only.
    Nominals: NOUN, ADJF and ADJS adjective, COMP comparative, NUMR numeral; `Apro` like «этот», `Name` a first name,
              `anim` animate, `sing` and `plur` number, and the cases `nomn`, `gent`, `datv`, `accs`, `ablt`, `loct`.
    Others:   ADVB adverb, PRED like «нельзя», PREP preposition, CONJ conjunction, PRCL particle, INTJ interjection.
    """

    lemma: str
    tags: frozenset[str]


@dataclass(slots=True)  # It is never changed, but a frozen class is several times slower to build.
class Word:
    typed: str
    plain: str
    lemmas: frozenset[str]
    before: str  # the punctuation and spaces on either side
    after: str
    first: bool  # of its sentence
    opens_clause: bool

    @property
    def capital(self) -> bool:
        return self.typed[0].isupper()

    def can_be(self, *tags: str) -> bool:
        """Whether some parse has any of these grammemes, which `Parse` explains."""
        return any(not parse.tags.isdisjoint(tags) for parse in parses_of(self.plain))

    def is_likely(self, *tags: str) -> bool:
        """Whether the likeliest parse has any of them."""
        parses = parses_of(self.plain)
        return bool(parses) and not parses[0].tags.isdisjoint(tags)


Words = Sequence[Word]


class Phrases:
    """A comma-separated table of phrases.

    A word in dictionary form matches all its forms; `*` is any word but the first.
    """

    def __init__(self, *tables: str) -> None:
        self._tables = tables
        self._single_words: set[str] = set()
        self._longer: dict[str, list[list[str]]] = {}  # by the first word, the words that follow it
        for phrase in filter(str.split, ",".join(tables).replace("ё", "е").split(",")):
            first, *rest = phrase.split()
            if rest:
                self._longer.setdefault(first, []).append(rest)
            else:
                self._single_words.add(first)
        self._first_words = frozenset([*self._single_words, *self._longer])

    @classmethod
    def joined(cls, *several: "Phrases") -> "Phrases":
        return cls(*(table for phrases in several for table in phrases._tables))

    def length_at(self, words: Words, start: int) -> int:
        """Return how many words the longest phrase that begins there has, or 0."""
        lemmas, room = words[start].lemmas, len(words) - start
        longest = 0 if lemmas.isdisjoint(self._single_words) else 1
        for lemma in lemmas:
            for rest in self._longer.get(lemma, ()):
                if longest <= len(rest) < room and _follow(words, start + 1, rest):
                    longest = 1 + len(rest)
        return longest

    def places(self, words: Words) -> list[range]:
        found, first_words = [], self._first_words
        for start, word in enumerate(words):
            if not first_words.isdisjoint(word.lemmas) and (length := self.length_at(words, start)):
                found.append(range(start, start + length))
        return found

    def first_place(self, words: Words) -> range | None:
        return places[0] if (places := self.places(words)) else None

    def occur_in(self, words: Words) -> bool:
        for word in words:
            if not word.lemmas.isdisjoint(self._first_words):
                return not word.lemmas.isdisjoint(self._single_words) or bool(self.places(words))
        return False

    def open(self, words: Words) -> bool:
        return bool(words and self.length_at(words, 0))

    def close(self, words: Words) -> bool:
        return self.occur_in(words) and any(place.stop == len(words) for place in self.places(words))

    def __contains__(self, word: Word) -> bool:
        return self.open([word])


def phrases_of(texts: Iterable[str]) -> Phrases:
    """Makes a table of phrases that a host wrote. Each stands for all its forms, whichever of them he wrote."""
    written = [[word.plain for word in split(text)] for text in texts]
    in_dictionary_form = [[next((p.lemma for p in parses_of(word)), word) for word in words] for words in written]
    return Phrases(*(" ".join(words) for words in (*written, *in_dictionary_form)))


def without(words: Words, *tables: Phrases) -> list[Word]:
    """The words that are in no phrase of the tables."""
    taken: set[int] = set()
    for phrases in tables if words else ():
        for place in phrases.places(words):
            taken.update(place)
    return [word for at, word in enumerate(words) if at not in taken] if taken else list(words)


def own_text(spans: tuple[Span, ...]) -> str:
    """Return what the author says, without quotes, code, struck words, or a phone application's footer."""
    text = "".join(["\n" if span.within else " " if span.struck else span.text for span in spans])
    footer = _PHONE_FOOTER.search(text, len(text) - _LONGEST_FOOTER)
    return as_seen(text[: footer.start()] if footer else text)


def split(text: str) -> tuple[Word, ...]:
    """Return the words of a text, without smilies, addresses and tags of layout."""
    return _words(_pieces(text))


def split_around(before: str, text: str, after: str) -> tuple[Words, range]:
    """Return the words of three adjoining texts, and where those of the middle one lie."""
    first, middle, last = _pieces(before), _pieces(text), _pieces(after)
    middle[0] = f"{first.pop()} {middle[0]}"
    last[0] = f"{middle.pop()} {last[0]}"
    return _words(first + middle + last), range(len(first) // 2, (len(first) + len(middle)) // 2)


def respelt(words: Words, known: tuple[str, ...]) -> Words:
    """Read a misspelling or a transliteration of a known word as that word: «убеваю» and ubivayu as «убиваю»."""
    return [
        replace(word, plain=meant, lemmas=_forms(meant)[1]) if (meant := _meant(word.plain, known)) else word
        for word in words
    ]


def sentences(words: Words) -> list[Words]:
    return _cut(words, [at for at, word in enumerate(words) if word.first or at == 0])


def clauses(words: Words) -> list[Words]:
    return _cut(words, [at for at, word in enumerate(words) if word.opens_clause or at == 0])


def is_question(sentence: Words) -> bool:
    return "?" in sentence[-1].after


@lru_cache(maxsize=2048)
def parses_of(word: str) -> tuple[Parse, ...]:
    """A Russian word's parses, the likeliest first; none if the dictionary lacks it."""
    if not re.fullmatch("[а-я]+", word) or not morphology().word_is_known(word):
        return ()
    parses = morphology().parse(word)
    return tuple(Parse(parse.normal_form.replace("ё", "е"), parse.tag.grammemes) for parse in parses)


@lru_cache(maxsize=2048)
def _forms(typed: str) -> tuple[str, frozenset[str]]:
    """Return a word's plain spelling, and its dictionary forms."""
    word = plain(typed)
    # A lone letter is also an abbreviation of many words.
    return word, frozenset({word, *(parse.lemma for parse in parses_of(word) if "Abbr" not in parse.tags)})


@lru_cache(maxsize=2048)
def _meant(word: str, known: tuple[str, ...]) -> str | None:
    if len(word) < 4 or parses_of(word):
        return None
    heard = _as_heard(word)
    alike = (
        other
        for other in known
        if (len(word) > 4 and sound(word) == sound(other))
        or OSA.distance(heard, _as_heard(other)) <= (1 if len(other) > 5 else 0)
    )
    return next(alike, None)


def _as_heard(word: str) -> str:
    """Level the letters that people mix up in spelling by ear, and «б», which is a phone's slip for «ь»."""
    return re.sub("(?<=[жшчщ])[юяы]|б$|[ое]", lambda letter: _HEARD[letter[0]], word)


def _pieces(text: str) -> list[str]:
    """Cut a text into the gaps between words and the words, in turn. It begins and ends with a gap."""
    if not text:
        return [text]
    text = unicodedata.normalize("NFKC", text)
    if _MAY_NEED_CLEANING.search(text):
        text = _NOT_WORDS.sub(")", INVISIBLE.sub("", text).replace("\u0301", ""))
    return _WORD.split(text)


def _words(pieces: list[str]) -> tuple[Word, ...]:
    words: list[Word] = []
    for at in range(1, len(pieces), 2):
        before, typed = pieces[at - 1], pieces[at]
        form, lemmas = _forms(typed)
        first, opens_clause = _breaks(before) if words else (True, True)
        words.append(Word(typed, form, lemmas, before, pieces[at + 1], first, opens_clause))
    return tuple(words)


@lru_cache(maxsize=256)
def _breaks(gap: str) -> tuple[bool, bool]:
    """Whether the gap between two words ends a sentence, and whether it ends a clause."""
    return bool(SENTENCE_END.search(gap)), bool(_CLAUSE_END.search(gap))


def _follow(words: Words, start: int, wanted: list[str]) -> bool:
    for at, lemma in enumerate(wanted, start):  # noqa: SIM110 - `all` takes twice as long, and this runs often
        if lemma != "*" and lemma not in words[at].lemmas:
            return False
    return True


def _cut(words: Words, starts: list[int]) -> list[Words]:
    return [words[start:end] for start, end in zip(starts, [*starts[1:], len(words)], strict=False)]

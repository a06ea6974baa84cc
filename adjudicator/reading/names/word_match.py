"""How well one typed word fits a player's name, or a piece of it (V5)."""

import re
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import lru_cache
from string import digits

from rapidfuzz.distance import OSA

from adjudicator.reading.names.diminutives import namesakes, pet_stem
from adjudicator.reading.text import spelling
from adjudicator.reading.text.common_words import is_ordinary, is_stopword
from adjudicator.reading.text.words import parses_of, split

_MOST_PARTS = 8
_TYPO_LENGTHS = (5, 8)  # letters in a word that is forgiven one typo, and two


class Quality(IntEnum):
    """The ways in which a word can match a name, from the best to the worst."""

    WRITTEN = auto()
    DECLINED = auto()
    TRANSLITERATED = auto()
    WORD = auto()  # of a longer name, as written
    SHORTENED = auto()  # a beginning, initials, or a word declined or transliterated
    FAMILIAR = auto()  # Паша for Павел
    LOOSE = auto()  # a typo, or the middle of a name
    NEAR = auto()  # only good enough to offer to the host


@dataclass(frozen=True, slots=True)
class Piece:
    """Consecutive parts of a name, run together. Those of MaxPower_7 are max, power and 7."""

    text: str
    parts: frozenset[int]
    cyrillic: bool
    sound: str
    pronunciations: frozenset[str]
    consonants: str
    namesakes: frozenset[str]  # «даша» and «дарья» for Дашуля


@dataclass(frozen=True, slots=True)
class Name:
    player: str
    written: str
    parts: tuple[str, ...]
    initials: frozenset[str]
    pieces: tuple[Piece, ...]
    spoken: tuple[str, ...]  # the parts that are Latin words


@dataclass(frozen=True, slots=True)
class Typed:
    """A typed word in every form in which it is compared."""

    text: str
    cyrillic: bool
    small: bool
    capitals: bool
    known: bool  # to the dictionary, as a word or a first name: then it is no typo
    nominatives: frozenset[str]
    look_alikes: frozenset[str]
    sounds: frozenset[str]
    declined_sounds: frozenset[str]
    consonants: frozenset[str]
    namesakes: frozenset[str]  # as sounds
    pet_stems: frozenset[str]


def index(player: str, written: str) -> Name:
    words = split(written)
    parts = [part for word in words for part in _split_camel_case(word.typed)]
    if len(parts) > _MOST_PARTS:
        parts = [*parts[: _MOST_PARTS - 1], "".join(parts[_MOST_PARTS - 1 :])]
    lettered = [part for part in parts if not part.isdigit()]
    initials = {
        "".join(part if part.isdigit() else part[0] for part in chosen)
        for chosen in (parts, lettered, [word.plain for word in words], [p for p in lettered if not is_stopword(p)])
        if len(chosen) > 1
    }
    runs = (range(start, end) for start in range(len(parts)) for end in range(start + 1, len(parts) + 1))
    pieces = tuple(_piece("".join(parts[run.start : run.stop]), run) for run in runs)
    if 1 < len(lettered) < len(parts):
        pieces += (_piece("".join(lettered), range(len(parts))),)
    return Name(player, written, tuple(parts), frozenset(initials), pieces, tuple(filter(str.isascii, lettered)))


@lru_cache(maxsize=2048)
def typed_word(word: str) -> Typed:
    text, small = spelling.plain(word), is_stopword(spelling.plain(word))
    cyrillic = spelling.is_cyrillic(text)
    nominatives = _nominatives(text) | spelling.nominatives(word.casefold())
    forms = {text} | nominatives
    alikes = {form for alike in spelling.look_alikes(text) for form in (alike, *spelling.nominatives(alike))}
    return Typed(
        text,
        cyrillic,
        small,
        capitals=word.isupper() and not small,
        known=bool(parses_of(text)),
        nominatives=frozenset(nominatives),
        look_alikes=frozenset(alikes),
        sounds=frozenset(map(spelling.sound, forms)) - {""},
        declined_sounds=frozenset(() if cyrillic else spelling.transliterated_nominatives(text)),
        consonants=frozenset(map(spelling.consonants, forms)),
        namesakes=frozenset(spelling.sound(name) for form in _as_first_name(text, forms) for name in namesakes(form)),
        pet_stems=frozenset(filter(None, map(pet_stem, forms))),
    )


def match_word(word: Typed, name: Name) -> tuple[Quality, frozenset[int]] | None:
    """Return the word's best match with the name, and the parts of the name that it stands for."""
    fits = [(fit, piece.parts) for piece in name.pieces if (fit := _fit_piece(word, piece))]
    if not word.small and (word.text in name.initials or _initials_by_ear(word, name)):
        fits.append((Quality.SHORTENED, frozenset(range(len(name.parts)))))
    if word.capitals and any(_may_be_initials(word.text, part) for part in name.parts[:1]):
        fits.append((Quality.LOOSE, frozenset({0})))
    return min(fits, key=lambda found: (found[0], len(found[1])), default=None)


@lru_cache(maxsize=4096)
def sounds_like(typed: str, part: str) -> bool:
    """Whether a Cyrillic word may be how a Latin word is said. This is too loose a test for a name of one word."""
    word = typed_word(typed)
    if not word.cyrillic:
        return False
    said = spelling.consonants(spelling.ABBREVIATIONS.get(part, part))
    return said in word.consonants or any(
        OSA.distance(form, spelling.sound(part)) <= len(part) // 3 for form in word.sounds
    )


def _fit_piece(word: Typed, piece: Piece) -> Quality | None:
    if word.text == piece.text:
        return Quality.WRITTEN
    if piece.text in word.nominatives:
        return Quality.DECLINED
    if word.small or word.text.isdigit() or len(word.text) < 2 or len(piece.text) < 2:
        return None
    if piece.text in word.look_alikes or _is_transliteration(word, piece):
        return Quality.TRANSLITERATED
    if _is_beginning(word, piece):
        return Quality.SHORTENED
    if piece.sound in word.namesakes or _is_a_pet_form(word, piece) or _is_the_plain_form(word, piece):
        return Quality.FAMILIAR
    return _loose_fit(word, piece)


def _is_transliteration(word: Typed, piece: Piece) -> bool:
    if word.cyrillic == piece.cyrillic:  # then only for a Latin letter's accent
        return word.text.isascii() != piece.text.isascii() and piece.sound in word.sounds
    return piece.sound in word.sounds or piece.sound in word.declined_sounds


def _is_beginning(word: Typed, piece: Piece) -> bool:
    if piece.text.startswith(word.text):
        return len(word.text) > 2 or 0 in piece.parts
    if word.cyrillic != piece.cyrillic:
        return any(len(form) > 3 and piece.sound.startswith(form) for form in word.sounds)
    # «Марину» is no declined «Марин…», but «Профа» is a declined «Проф».
    is_first_name = word.known and not is_ordinary(word.text)
    stems = (form for form in word.nominatives if len(form) > 3 and piece.text.startswith(form))
    return any(not is_first_name or len(piece.text) > len(stem) + 2 for stem in stems)


def _is_a_pet_form(word: Typed, piece: Piece) -> bool:
    """Whether the word is the name with a pet suffix in place of its last letters: «Пельмешка» for Пельмень."""
    return any(piece.text.startswith(stem) and len(piece.text) <= len(stem) + 3 for stem in word.pet_stems)


def _is_the_plain_form(word: Typed, piece: Piece) -> bool:
    """Whether the word is a first name, of which the nickname is a pet form: «Даша» for Дашуля."""
    return word.known and bool(word.namesakes) and not piece.namesakes.isdisjoint({word.text, *word.nominatives})


def _loose_fit(word: Typed, piece: Piece) -> Quality | None:
    one_alphabet = word.cyrillic == piece.cyrillic
    forms, target = ({word.text, *word.nominatives}, piece.text) if one_alphabet else (word.sounds, piece.sound)
    typos = min((OSA.distance(form, target, score_cutoff=3) for form in forms), default=4)
    length = min(len(word.text), len(target) + 1)
    allowed = sum(length >= letters for letters in _TYPO_LENGTHS)
    if word.known:
        fits = _is_another_spelling(word, piece, typos, allowed, length)
    else:  # «Косандра» for Кассандра
        fits = typos <= allowed or _is_by_ear(word, piece) or _is_within(word, piece)
    may_be_as_spoken = word.cyrillic and not one_alphabet and len(word.text) > 2
    if fits or (may_be_as_spoken and not piece.pronunciations.isdisjoint(word.sounds)):
        return Quality.LOOSE
    begins_alike = length > 3 and word.text[:4] == piece.text[:4] and not is_ordinary(word.text)
    # «Паша» may be a slip for «Саша», but «Вася» is none for «Ася».
    is_another_name = word.known and word.namesakes and any(form[1:] == piece.text for form in forms)
    return Quality.NEAR if begins_alike or (length > 2 and typos <= allowed + 1 and not is_another_name) else None


def _is_another_spelling(word: Typed, piece: Piece, typos: int, allowed: int, length: int) -> bool:
    """A word of the dictionary is no typo, but it may be how a name is also written: «Генадий», or «Вульф» for Wolf."""
    if typos == 1 and piece.sound in word.sounds and not is_ordinary(word.text):
        return True
    if word.cyrillic == piece.cyrillic or (is_ordinary(word.text) and not (length > 4 and _is_by_ear(word, piece))):
        return False
    return typos <= allowed if allowed > 1 else typos <= 1 and _is_by_ear(word, piece)


def _is_within(word: Typed, piece: Piece) -> bool:
    """Whether the word is the middle or end of the name, ignoring doubled letters, a pet ending or a number."""
    if piece.sound in word.sounds or (len(piece.text) > 2 and word.text.rstrip(digits) == piece.text):
        return True
    if len(word.text) > (3 if word.cyrillic else 2) and word.text in piece.text:
        return True
    stem = re.sub("(?:s|y|ie)$", "", word.text)
    return (len(stem) > 4 and stem in piece.text) or any(len(form) > 4 and form in piece.sound for form in word.sounds)


def _may_be_initials(word: str, part: str) -> bool:
    """Whether the word may be the initials of a name written as one word: FLP for fatlikepig."""
    shaped = re.fullmatch("[a-z][b-df-hj-np-tv-z]{1,2}", word)
    return bool(shaped and len(part) > 7 and re.fullmatch(".{2,}".join(word) + ".{2,}", part))


def _is_by_ear(word: Typed, piece: Piece) -> bool:
    """Whether the word is an English name written in Cyrillic as it sounds: «Вайпер»."""
    return word.cyrillic and not piece.cyrillic and len(piece.consonants) > 2 and piece.consonants in word.consonants


def _initials_by_ear(word: Typed, name: Name) -> bool:
    is_by_ear = word.cyrillic or not all(map(str.isascii, name.initials))  # In one alphabet, SKs are not SX.
    return (
        is_by_ear
        and not word.known
        and len(word.text) > 2
        and spelling.sound(word.text) in map(spelling.sound, name.initials)
    )


def _nominatives(word: str) -> set[str]:
    irregular = (parse.lemma for parse in parses_of(word) if {"NOUN", "sing"} <= parse.tags)
    return (spelling.nominatives(word) | set(irregular)) - {word}


def _as_first_name(word: str, forms: set[str]) -> set[str]:
    """A first name that the dictionary knows is that name, and no form of another."""
    return {parse.lemma for parse in parses_of(word) if "Name" in parse.tags} or forms


def _split_camel_case(word: str) -> list[str]:
    """Split a word at its digits and inner capitals, unless they are only for show (СоЛнЫшКо)."""
    parts = re.split(r"(?<=\d)(?=\D)|(?<=\D)(?=\d)|(?<=[a-zа-яё])(?=[A-ZА-ЯЁ])|(?<=[A-Z])(?=[A-Z][a-z])", word)
    if len(parts) > 2 and max(map(len, parts)) < 3:
        parts = [word]
    return [spelling.plain(part) for part in parts]


def _piece(text: str, parts: range) -> Piece:
    return Piece(
        text,
        frozenset(parts),
        spelling.is_cyrillic(text),
        spelling.sound(text),
        spelling.pronunciations(text),
        spelling.consonants(text),
        frozenset(namesakes(text)),
    )

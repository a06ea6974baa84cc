"""The ways to spell one word: letter case, look-alike letters, the other alphabet, and case endings."""

import re
from functools import lru_cache

from anyascii import anyascii

_LATIN, _CYRILLIC = "abcehkmoptxy", "авсенкмортху"
_TO_CYRILLIC, _TO_LATIN = str.maketrans(_LATIN, _CYRILLIC), str.maketrans(_CYRILLIC, _LATIN)

# Applied in order, they bring the transliterations of a word, and its English spelling, to one form.
_SOUNDS = (
    ("[^a-z0-9]", ""),
    (r"([a-z])\1\1+", r"\1"),
    ("^ye", "e"),
    ("shch|sch", "sh"),
    ("dzh", "j"),
    ("igh", "ai"),
    ("^gh", "g"),
    ("kh", "h"),
    ("ph", "f"),
    ("th", "t"),
    ("x", "ks"),
    ("qu", "kv"),
    ("wh?", "v"),
    ("c(?!h)|q", "k"),
    ("ee", "i"),
    ("oo", "u"),
    ("[yj]", "i"),
    ("io", "e"),
    (r"([a-z])\1+", r"\1"),
)

ABBREVIATIONS = {"mr": "mister", "mrs": "missis", "ms": "miss", "dr": "doktor", "st": "saint"}

# How English spelling is said, where that differs from reading it letter by letter.
_ENGLISH = (
    ("u(?=[^aeiou]{2}|[^aeiou]$)", "a"),
    ("a([^aeiou])e$", r"ei\1"),
    ("i([^aeiou])e$", r"ai\1"),
    ("(?<=[^aeiou])y$", "ai"),
    ("(?<=..[^aeiou])e$", ""),
    ("a(?=[^aeiou]{2}|[^aeiou]$)", "e"),
    ("ea|oe|ie", "i"),
    ("(?<=[aeiou])s(?=[aeiou])", "z"),
    ("ow", "ou"),
    ("g(?=[ei]|$)", "zh"),
    ("g(?=[ei])", "j"),
    ("c(?=[eiy])", "s"),
    ("^ca?e", "tse"),  # as in Latin
    ("^j", "zh"),  # This rule and the next two are for French names.
    ("oi", "ua"),
    ("(?<=o)t$", ""),
)

# The endings of oblique cases, and the nominative endings that they may stand for. Nicknames are in no dictionary.
_ENDINGS = (
    ("(?<![аеиоуыэюяьй])(?:а|у|е|ом|ем)", ("", "о")),
    ("(?<![аеиоуыэюяьй])(?:ы|у|е|ой|ою)|(?<=[гкхжшчщ])и|(?<=[жшчщц])ей", ("а",)),
    ("(?<![аеиоуыэюя])(?:я|ю|е|ем|и|ью)", ("ь",)),
    ("(?<=[аеиоуыэюя])(?:я|ю|е|ем)", ("й",)),
    ("и|е|ю|ей|ею", ("я",)),
    ("(?<=[вн])ым", ("",)),
    ("ого|его|ому|ему|ым|им|ом", ("ый", "ий", "ой", "ое")),
    ("ой|ую|ей|юю", ("ая", "яя")),
    ("ь?к(?:а|у|е|ом)", ("ок", "ек")),
    ("ь?ц(?:а|у|е|ом|ем)", ("ец",)),
)


@lru_cache(maxsize=2048)
def plain(word: str) -> str:
    """Return the word in lower case, with е for ё, and in one alphabet if it mixes look-alike letters."""
    word = word.casefold().replace("ё", "е").replace("’", "'").removesuffix("'s")
    if is_cyrillic(word) and re.search("[a-z]", word):
        return next(iter(look_alikes(word)), word)
    return word


def digits_as_letters(name: str) -> str:
    """Read the digits that stand for Latin letters as those letters: Sh4d0w is Shadow."""
    return re.sub(r"(?<!\d)[0134](?=[a-z])", lambda digit: "oiea"["0134".index(digit[0])], name)


def is_cyrillic(word: str) -> bool:
    return bool(re.search("[а-я]", word))


def look_alikes(word: str) -> list[str]:
    """The other words, each in one alphabet, that look the same as this one."""
    spellings = (word.translate(_TO_CYRILLIC), word.translate(_TO_LATIN))
    return [other for other in spellings if other != word and re.fullmatch(r"[а-я\d]+|[a-z\d]+", other)]


@lru_cache(maxsize=2048)
def sound(word: str) -> str:
    """Return a phonetic key, which is the same for «Вася», Vasya and Vasja, and for Fox and «Фокс»."""
    word = anyascii(word).lower()
    for spelt, said in _SOUNDS:
        word = re.sub(spelt, said, word)
    return word


def pronunciations(word: str) -> frozenset[str]:
    """Return the phonetic keys of the ways in which an English word may be said: Sunny as «Санни»."""
    said = {word}
    for spelt, heard in _ENGLISH if word.isascii() else ():
        said |= {re.sub(spelt, heard, form) for form in said}
    return frozenset(map(sound, said))


def consonants(word: str) -> str:
    """Return the consonants that an English word keeps when written in Cyrillic by ear: Power, «Пауэр»."""
    word = re.sub("(?<=[aeo])w", "u", word)
    word = re.sub("c(?=[eiy])", "s", word)
    heard = sound(re.sub("^w|^у(?=[аеио])", "v", word)).replace("z", "s")
    return re.sub("[aeiou]", "", re.sub("^[aeiou]", "_", heard))


def nominatives(word: str) -> set[str]:
    """The words of which this one may be a regular declension."""
    if latin_stem := re.fullmatch("([a-z]{2,})(?:[ауеыяюи]|[оеы]м|[ое]й)", word):
        return {latin_stem[1], latin_stem[1] + "a"}
    return {
        declined[1] + ending
        for oblique, endings in _ENDINGS
        if (declined := re.fullmatch(f"([а-я]{{2,}}?)(?:{oblique})", word))
        for ending in endings
    } - {word}


def transliterated_nominatives(word: str) -> set[str]:
    """The sounds of the Russian names of which a word in Latin letters may be a declension: Vasyu."""
    declined = re.fullmatch("(.{3,}?)(?:iu|ia|[aeiu]|[oe][mi]|ogo|omu)", sound(word))
    return {declined[1] + ending for ending in ("", "a", "ia", "i")} if declined else set()

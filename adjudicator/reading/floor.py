"""Whether a post opens by asking the host for the floor (P2)."""

from adjudicator.reading.common_words import COURTESIES, NEGATIONS
from adjudicator.reading.words import Phrases, Words, clauses, own_text, sentences, split, without
from scraper.model import Span

_SALUTATION = Phrases(
    COURTESIES,
    "многоуважаемый, глубокоуважаемый, достопочтенный, товарищ, гражданин, г н, мистер, сэр, ваша честь, наш, о, эй",
    "ведущая, мастер, судья, mr, mister, madam, sir, moderator, your honour",
)
_ASKING = Phrases(
    "прошу, попрошу, просить, просьба, требую, запрашиваю, умоляю, дай, дайте, дадите, дашь, дать, предоставить",
    "разрешить, позволить, можно, могу, хочу, хотеть бы, хотеться бы, беру, возьму, взять, использую, использовать",
    "воспользоваться, пользуюсь, нужно, нужен, требуется",
    "ask, request, requesting, may i, can i, could i, give me, grant me, allow me, let me, i'd like, would like, need",
)
_EXTRA = ("дополнительный", "доп", "седьмой", "7", "7 е", "7 й", "7 ое", "7ое", "7е", "лишний", "внеочередной")
_FLOOR = Phrases(
    "слово, словечко, высказаться, выступить, договорить, еще сказать, сказать еще, еще раз сказать, написать еще",
    "еще написать, добавить еще",
    *(f"{extra} {post}" for extra in (*_EXTRA, "еще", "еще один") for post in ("сообщение", "пост", "реплика")),
    "the floor, to speak, speak again, speak once, another word, one more word",
    *(f"{extra} {post}" for extra in ("extra", "seventh", "7th", "more", "another") for post in ("post", "message")),
)
_OTHER_WORDS = Phrases(
    "честный слово, на слово, к слову, одним словом, за слова, его слово, ее слово, их слово, ваш слово, твой слово",
    "свои слова, мои слова, эти слова, слова назад, слово чести, слово назад, слово в слово",
)
_TO_THE_TOWN = Phrases("всех, каждого, вас высказаться, ему, ей, им, него, зачем, почему, сколько, когда, кто")
_POLITE_NEGATION = Phrases("не мочь бы, не * ли, нельзя ли, не откажите, не откажи")


def asks_for_floor(spans: tuple[Span, ...]) -> bool:
    said = (sentence for sentence in sentences(split(own_text(spans))) if without(sentence, _SALUTATION))
    sentence = next(said, ())
    plea = [word for clause in clauses(sentence) if not _is_aside(clause) for word in clause]
    return _FLOOR.occur_in(without(plea, _OTHER_WORDS)) and any(
        _is_request(plea, place.start) for place in _ASKING.places(plea)
    )


def _is_aside(clause: Words) -> bool:
    """A clause that denies something, or speaks of others, asks for nothing."""
    if NEGATIONS.occur_in(without(clause, _POLITE_NEGATION)) or _TO_THE_TOWN.occur_in(clause):
        return True
    return any(word.can_be("Name") and word.capital and not word.opens_clause for word in clause)


def _is_request(words: Words, at: int) -> bool:
    """«прошу» and «хотел бы» ask; «просил» and «просит» tell."""
    word = words[at]
    if word.is_likely("past"):
        return any(other.plain == "бы" for other in words)
    return not word.is_likely("3per") or word.plain == "требуется"

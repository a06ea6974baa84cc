"""Spots matters of judgement to point out to the host (P9). In doubt, each check reports nothing."""

from functools import lru_cache

from adjudicator.reading.names.mentions import players_of, unnamed
from adjudicator.reading.names.players import Names
from adjudicator.reading.text.common_words import COURTESIES, HOST, NEGATIONS, is_stopword
from adjudicator.reading.text.green import runs, stretches
from adjudicator.reading.text.words import (
    Phrases,
    Word,
    Words,
    clauses,
    is_question,
    own_text,
    phrases_of,
    sentences,
    split,
    without,
)
from config.rulebooks.schema import Effect, Rulebook
from scraper.model import Span

_MOST_WORDS = 1000  # of a post; a longer one is not short of reasons or content

# What only a role could have done. Players tell stories in character, so each needs «ночью» or a verdict beside it.
_DEEDS: dict[Effect, Phrases] = {
    "check": Phrases("проверил, проверила, проверял, проверяла, чекнул, чекнула, чекал, checked, investigated"),
    "protect": Phrases("лечил, лечила, вылечил, вылечила, спас, спасла, healed, saved"),
    "link": Phrases("забрала, забирала, забрал к себе, забирал к себе"),
    "kill": Phrases("зарезал, зарезала"),
}
_AT_NIGHT = Phrases("ночью, этой ночью, прошлой ночью, в * ночь, на носилках, last night")
_MY_CHECK = Phrases("мой проверка показать, по моей проверке, мой ночной проверка, my check")
_ONESELF = Phrases("я, i, i'm, моя роль, my role")
_COPULAS = Phrases(
    "и, есть, же, ведь, то, это, тут, здесь, ваш, настоящий, действительно, правда, на самом деле, являюсь, сам, да",
    "ну, а, так вот, вообще, между прочим, кстати, потому что, так как, что, но, любви, в этой партии, в этой игре",
    "am, is, the, a, your, real, really, and, but, because",
)
_UNREAL = Phrases(
    "если, бы, б, будь, будто, якобы, допустим, предположим, представить, вдруг, может, думать, считать, решить",
    "сказать, говорить, писать, скажете, по вашему, по твоему, взять, намекать, утверждать, if, suppose, think, say",
)
_VIOLATION = Phrases(
    "нарушение, нарушить, нарушать, против правил, не по правилам, правилами запрещено, отредактировать, редактировать",
    "исправить * пост, править * пост, седьмой сообщение, седьмой пост, восьмой сообщение, превысить лимит, флудить",
    "дать * предупреждение, выдать * предупреждение, вынести * предупреждение, дать предупреждение, накажите",
    "вынести предупреждение, выдать предупреждение, violation, broke the rules, against the rules, edited, warn",
)
_OF_THE_RULES = Phrases("нарушать правило, нарушить правило, нарушение правило, нарушать * правило, broke the rules")
_OF_ONESELF = Phrases("я, мой, мне, извините, простите, прошу прощения, прошу седьмой, беру, i, my, sorry")
_CEREMONY = Phrases(
    COURTESIES,
    "голос, голосовать, проголосовать, против, выбор, выбирать, менять, отдавать, казнить, пусть, пожалуй, итак, vote",
)
_NOISE = Phrases(COURTESIES, "ага, угу, лол, хаха, ахаха, ахах, хех, хм, ап, up, lol, плюс, ок, мда, гы, ясно, понятно")


def gives_no_reason(spans: tuple[Span, ...], names: Names) -> bool:
    """Whether a voting post holds almost nothing but the vote. A quote may be the reason."""
    words = split("".join(text for text, _ in runs(spans)))
    if len(words) > 30 or any(span.within == "quote" or span.link for span in spans):
        return False
    return not _content(without(unnamed(words, names.mentions(words)), _CEREMONY))


def suspects_someone(spans: tuple[Span, ...], names: Names, author: str) -> bool:
    """Whether the post names another player or answers a quote, and says something besides."""
    words = split(own_text(spans))[:_MOST_WORDS]
    mentions = names.mentions(words)
    of_another = any(mention.players != (author,) for mention in mentions) or any(span.within for span in spans)
    return of_another and bool(_content(without(unnamed(words, mentions), _CEREMONY)))


def claims_role(spans: tuple[Span, ...], book: Rulebook) -> str | None:
    """Return the role that the author claims, or gives away by telling what he did at night."""
    for sentence in sentences(split(own_text(spans))[:_MOST_WORDS]):
        if is_question(sentence) or _UNREAL.occur_in(sentence):
            continue
        for clause in clauses(sentence):
            if not NEGATIONS.occur_in(clause) and (role := _claim(clause, sentence, book)):
                return role
    return None


def complains(spans: tuple[Span, ...]) -> bool:
    """Whether the post reports someone's violation to the host, or says that the rules are broken."""
    said = sentences(split(own_text(spans))[:_MOST_WORDS])
    for at, sentence in enumerate(said):
        if _UNREAL.occur_in(sentence):
            continue
        to_the_host = any(HOST.occur_in(near) for near in said[max(0, at - 1) : at + 2])
        for clause in filter((_VIOLATION if to_the_host else _OF_THE_RULES).occur_in, clauses(sentence)):
            if not (_OF_ONESELF.occur_in(clause) or NEGATIONS.occur_in(without(clause, _VIOLATION))):
                return True
    return False


def is_flood(spans: tuple[Span, ...]) -> bool:
    """Whether the post has almost no content and no vote."""
    if stretches(spans):
        return False
    words = split(own_text(spans))
    return len(words) <= 30 and len({word.plain for word in _content(without(words, _NOISE))}) < 2


def names_role(text: str, names: Names, book: Rulebook) -> list[tuple[str, str]]:
    """Return each player and role that stand together in one sentence of the host's story."""
    pairs: dict[tuple[str, str], None] = {}
    for sentence in sentences(split(text)[:_MOST_WORDS]):
        mentions = [mention for mention in names.mentions(sentence) if not mention.doubtful]
        rest: Words = unnamed(sentence, mentions)
        for role, phrases in _role_names(book).items():
            if phrases.occur_in(rest):
                pairs |= {(player, role): None for player in players_of(mentions)}
                rest = without(rest, phrases)
    return list(pairs)


@lru_cache(maxsize=16)
def _role_names(book: Rulebook) -> dict[str, Phrases]:
    """The plain roles come last, since their names are often part of others: «дитя мафии»."""
    plain = {side.plain for side in book.sides.values()}
    roles = sorted(book.roles.items(), key=lambda item: item[0] in plain)
    return {key: phrases_of([*role.name.values(), *role.words]) for key, role in roles}


def _doer(book: Rulebook, deed: Effect) -> str | None:
    """Return the role that a deed points to: the one that does least besides."""
    effects: tuple[Effect, ...] = ("protect", "rescue") if deed == "protect" else (deed,)
    able = [role for role in book.roles if book.role_does(role, *effects) and not book.family_of(role)]
    return min(able, key=lambda role: sum(len(book.abilities[a].effects) for a in book.acts_of(role)), default=None)


def _claim(clause: Words, sentence: Words, book: Rulebook) -> str | None:
    role_names = _role_names(book)
    if _MY_CHECK.occur_in(clause):
        return _doer(book, "check")
    mine = any(word.plain in ("я", "i", "i'm") for word in clause)
    if mine or _ONESELF.length_at(clause, 0) > 1:
        rest = without(clause, _ONESELF, _COPULAS)
        for role in (role for role in book.roles if book.slots_of(role) and not book.family_of(role)):
            if (
                rest
                and role_names[role].length_at(rest, 0) == len(rest)
                and not rest[0].is_likely("gent", "datv", "accs")
            ):
                return role
    of_a_player = any(word.capital and not word.first and len(word.plain) > 1 for word in clause)
    if mine and (of_a_player or any(word.plain == "себя" for word in clause)):
        sides = [book.sides[side].plain for side in (book.town, *book.families)]
        for deed, deeds in _DEEDS.items():
            verdict = deed == "check" and any(role_names[side].occur_in(sentence) for side in sides)
            if deeds.occur_in(clause) and (verdict or _AT_NIGHT.occur_in(sentence)):
                return _doer(book, deed)
    return None


def _content(words: Words) -> list[Word]:
    return [word for word in words if len(word.plain) > 2 and not word.plain.isdigit() and not is_stopword(word.plain)]

"""Reads what a player asks of the host outside the game itself: a count of the votes, or an answer to a question."""

import re

from adjudicator.reading.floor import asks_for_floor
from adjudicator.reading.names.mentions import unnamed
from adjudicator.reading.names.players import Names
from adjudicator.reading.text.common_words import COURTESIES, HOST_WORDS
from adjudicator.reading.text.words import Phrases, Words, clauses, is_question, own_text, sentences, split, without
from scraper.model import Span

_MOST_WORDS = 1000
# Only a text that matches these is parsed, which spares most posts.
_MAY_ASK_FOR_A_COUNT = re.compile(r"клад|сч[её]т|сводк|итог|голос|счит|лидир|leading|каунт|count|tally|vote|\bvc\b")
_MAY_ASK = re.compile(
    r"\?|скаж|уточн|ясни|ответь|напомн|вопрос|прошу|можно|\bли\b|question|tell|please"
    r"|скольк|почему|когда|спрос"
)

_HOST = Phrases(HOST_WORDS, "ведущ, вед, гм, gm, mods")
_COUNT = Phrases(
    "расклад, раскладка, раскладик, раскладец, росклад, подсчет, пересчет, счет, сводка, воткаунт, вотекаунт",
    "итог голосование, результат голосование, промежуточный итог, таблица голос, список голос, статистика голос",
    "count, votecount, tally, vc",
)
_ASKING = Phrases(
    "дай, дайте, дашь, дадите, дать, скинь, скиньте, кинь, киньте, скинуть, выложи, выложите, выложить, покажи",
    "покажите, показать, обнови, обновите, обновить, пришли, пришлите, прислать, напиши, напишите, сделай, сделайте",
    "подведи, подведите, подскажи, подскажите, напомни, напомните, озвучь, озвучьте, огласи, огласите, опубликуй",
    "опубликуйте, вывеси, вывесите, можно, можешь, можете, нужен, нужна, нужны, надо, прошу, просим, хочу, хотелось",
    "жду, ждем, не помешал бы, не помешала бы, не мог бы, не могли бы, в студию, пожалуйста, пожалуста, плиз, плз",
    "пж, пжл, пжлст, give, post, send, get, have, need, request, requesting, update, please, pls, plz",
)
# These ask for the count by themselves.
_ASKING_OUTRIGHT = Phrases(
    *(f"{verb} голос" for verb in ("посчитай", "посчитайте", "подсчитай", "подсчитайте", "пересчитай", "пересчитайте")),
    "сколько голосов, сколько * голосов, сколько * * голосов, сколько * * * голосов, что по голосам, что * по голосам",
    "что с голосами, что * с голосами, что * * с голосами",
    "как * по голосам, кто за кого, кто против кого, кто лидирует, кто * лидирует",
    "how many votes, who is leading, who leading, where do the votes stand",
)
_BESIDE_A_REQUEST = Phrases(
    COURTESIES,
    "а, и, ну, бы, ли, же, уже, еще, раз, мне, нам, я, мы, у, кого, меня, нас, против, там, тут, сейчас, щас, сегодня",
    "какой, каков, как, где, когда, что, будет, есть, по, на, с, в, голос, голосование, голосовать, проголосовать",
    "текущий, свежий, актуальный, новый, последний, точный, промежуточный, общий, данный момент, этот момент, день",
    "увидеть, узнать, глянуть, посмотреть, получить, кто нибудь, очень, наконец, кстати, тема, личка, лс, вы, ты",
    "can, could, may, we, i, you, us, me, a, an, the, vote, votes, current, fresh, updated, new, official, what",
    "is, s, do, on, now, right",
)
_WISHING = Phrases("хотелось, хотел бы, хотела бы, помешал бы, помешала бы, мог бы, могли бы, проголосовать")
_CURT = Phrases("бы, какой")  # «раскладик бы», with no mark after it
_REASON = Phrases("а то, потому что, чтобы, чтоб, because")
_TO_THE_HOST = Phrases(
    *(f"{words} {host}" for host in ("ведущий", "ведущая", "модератор") for words in ("вопрос", "вопрос к")),
    "ведущему вопрос, ведущей вопрос, вопросик ведущему, вопросик к ведущему, пусть ведущий, пусть ведущая",
    "спросить у ведущего, спросить ведущего, уточнить у ведущего, ведущий может сказать, ведущий может уточнить",
    "question for the host, question to the host, question for the mod, mod question",
)
_BESIDE_THE_HOST = Phrases(COURTESIES, "а, и, ну, эй, о, кстати, товарищ, наш, многоуважаемый, милый, mr")
_OPENS_A_QUESTION = Phrases(
    "а, когда, сколько, почему, как, где, кто, можно, скажи, скажите, подскажи, подскажите, уточни, уточните, вопрос",
    "мой, у меня, ты, вы, я, when, how, why, what, can, could, is, does, do, please",
)
_QUESTION_WORDS = Phrases("сколько, во сколько, до скольки, почему, когда")
_ENQUIRING = Phrases(
    "скажи, скажите, подскажи, подскажите, уточни, уточните, поясни, поясните, объясни, объясните, разъясни",
    "разъясните, ответь, ответьте, напомни, напомните, вопрос, прошу, можно, ли, question, tell me, please",
)


def asks_for_count(spans: tuple[Span, ...], names: Names, hosts: Names) -> bool:
    """«Расклад» is also a player's own view of the roles, so a request must be understood to its last word."""
    text = own_text(spans)
    if not _MAY_ASK_FOR_A_COUNT.search(text.casefold()):
        return False
    return any(_asks_for_count(sentence, names, hosts) for sentence in sentences(split(text)[:_MOST_WORDS]))


def only_asks_for_count(spans: tuple[Span, ...], hosts: Names) -> bool:
    """Whether a message that asks for the count holds nothing else for the host to read."""
    return not _unexplained(split(own_text(spans))[:_MOST_WORDS], hosts)


def asks_the_host(spans: tuple[Span, ...], names: Names, hosts: Names) -> bool:
    """Whether the post addresses the host with a question, other than for the count or the floor (P2)."""
    text = own_text(spans)
    if not _MAY_ASK.search(text.casefold()):
        return False
    said = sentences(split(text)[:_MOST_WORDS])
    for at, sentence in enumerate(said):
        announced = _TO_THE_HOST.occur_in(sentence)
        address = [clause for clause in clauses(sentence) if _is_an_address(clause, names, hosts)]
        if not (announced or address or _opens_with_an_address(sentence, names, hosts)):
            continue
        # In «Ведущий! Когда срок?» the address is a sentence of its own.
        stands_alone = announced or sum(map(len, address)) == len(sentence)
        asked = [each for each in said[at : at + 1 + stands_alone] if _enquires(each)]
        is_another_request = (asked and _asks_for_count(asked[-1], names, hosts)) or (at == 0 and asks_for_floor(spans))
        if (asked or announced) and not is_another_request:
            return True
    return False


def _enquires(sentence: Words) -> bool:
    rest = without(sentence, _HOST, _BESIDE_THE_HOST)
    return is_question(sentence) or _ENQUIRING.occur_in(sentence) or _QUESTION_WORDS.open(rest)


def _asks_for_count(sentence: Words, names: Names, hosts: Names) -> bool:
    parts = [part for clause in clauses(sentence) for part in _before_the_reason(clause)]
    if any(_is_a_players_name(clause, names) for clause in parts):  # «Вася, дай расклад»
        return False
    to_the_host = _HOST.open(sentence) or any(_is_an_address(clause, names, hosts) for clause in parts)
    is_curt = len(sentence) < 3 and not sentence[-1].after.strip() and not without(sentence, _COUNT, _CURT)
    asks = to_the_host or is_curt or is_question(sentence) or _ASKING.occur_in(sentence)
    for clause in parts:
        words = unnamed(clause, names.mentions(clause)) if _ASKING_OUTRIGHT.occur_in(clause) else clause
        if _unexplained(words, hosts) or _is_told(clause):
            continue
        is_all = not _unexplained(sentence, hosts)
        if _COUNT.occur_in(clause) and (_ASKING.occur_in(clause) or (asks and (is_all or to_the_host))):
            return True
        if _ASKING_OUTRIGHT.occur_in(clause) and (asks or clause[0].can_be("impr")) and (is_all or len(parts) < 3):
            return True
    return False


def _before_the_reason(clause: Words) -> list[Words]:
    reason = next((place.start for place in _REASON.places(clause) if place.start), None)
    return [clause[:reason], clause[reason:]] if reason else [clause]


def _is_told(clause: Words) -> bool:
    """«Дал расклад» and «сейчас дам расклад» ask for nothing."""
    verbs = [word for word in without(clause, _WISHING) if word.is_likely("VERB")]
    return any(verb.is_likely("past") or (verb.is_likely("1per") and verb.is_likely("futr")) for verb in verbs)


def _unexplained(words: Words, hosts: Names) -> Words:
    rest = without(words, _COUNT, _ASKING, _ASKING_OUTRIGHT, _BESIDE_A_REQUEST, _HOST)
    return unnamed(rest, hosts.mentions(rest))


def _is_a_players_name(clause: Words, names: Names) -> bool:
    rest = without(clause, _BESIDE_THE_HOST)
    mentions = [mention for mention in names.mentions(rest) if not mention.doubtful] if len(rest) < 4 else []
    return bool(mentions) and not unnamed(rest, mentions)


def _is_an_address(clause: Words, names: Names, hosts: Names) -> bool:
    """Whether the clause only calls the host, by his office or by his name."""
    if len(clause) > 5 or _is_a_players_name(clause, names):
        return False
    called = [mention for mention in hosts.mentions(clause) if not mention.doubtful]
    # «Ведущему: …» is an address, and «спасибо ведущему» is not.
    oblique = ("gent", "ablt", "loct", *(("datv",) if len(clause) > 1 else ()))
    by_office = any(not clause[place.start].is_likely(*oblique) for place in _HOST.places(clause))
    return bool(called or by_office) and not without(unnamed(clause, called), _HOST, _BESIDE_THE_HOST)


def _opens_with_an_address(sentence: Words, names: Names, hosts: Names) -> bool:
    """With no comma, «Ведущий а когда срок?» is an address and «Ведущий сказал ждать?» is not."""
    for end in range(1, min(4, len(sentence))):
        is_marked = "@" in sentence[end - 1].before or ":" in sentence[end].before
        if (is_marked or _OPENS_A_QUESTION.open(sentence[end:])) and _is_an_address(sentence[:end], names, hosts):
            return True
    return False

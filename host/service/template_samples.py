"""The made-up game on which the host's templates are tried."""

from datetime import datetime, timedelta
from typing import Any

from adjudicator.proposals.stated_rules import ballot_values
from config.options import Options
from config.phrases import Translator
from config.rulebooks.loading import built_in

PARTICULAR: dict[str, dict[str, Any]] = {
    "opening": {"next": {"kind": "night", "number": 0}},
    "invitation": {"rules": {"masks": False, "sides": []}},
    "verdict": {"next": {"kind": "night", "number": 2}},
    "warning": {"dead": []},
    "removal": {"next": None},
    "correction": {"next": None},
    "result": {"answer": "yes"},
    "refusal": {"why": "dead_target"},
    "end": {"winner": "town"},
}


def sample_values(options: Options, now: datetime) -> dict[str, Any]:
    """Makes up a value for every variable that any of our templates uses."""
    say, now = Translator(options.language), now.replace(minute=0)
    everyone = first, second, third, fourth, fifth = say("desk_game.sample_names").split()
    day, post = {"kind": "day", "number": 2}, {"url": "", "number": 87, "at": now}
    book = built_in()
    mafioso = {"name": first, "card": {"role": book.sides[book.families[0]].plain, "rank": 1}}
    shooter = next(role for role in book.roles if book.role_does(role, "kill") and not book.family_of(role))
    act = next(act for act in book.abilities if book.does(act, "kill"))
    ability = {"act": act, "effects": ["kill"], "seeks": [], "oneself": "never", "allies": True, "repeat": True}

    def pile(target: str, *voters: str) -> dict[str, Any]:
        return {"name": target, "voters": [{"name": v, "url": "", "earlier": None, "remark": None} for v in voters]}

    piles, dead = [pile(first, second, third), pile(second, first)], [mafioso | {"cause": "executed"}]
    empty = ("barred", "uncounted", "missed", "silenced", "without_vote", "mix", "allies", "letter", "immune_to")
    corrected = ("reseated", "revived", "recounted", "mended_votes")
    amended = ("by_lot", "overruled", "dead_corrected", "votes_corrected")
    of_a_role = ("family", "succeeds", "chooses_side", "futile", "one_of_several", "no_result", "visits")
    unset = ("winner", "draw", "commitment", "proof", "history", "side", "answer", "resumed", "blitz_off", "loses_vote")
    of_the_vote = ("needed", "majority", "tie", "silent")
    off = ("again", "paused", "in_chat", "answering", "vote_restored", "lost_ballot", "two_games")
    return {
        **dict.fromkeys((*empty, *corrected), ()),
        **dict.fromkeys((*unset, *off, *of_a_role, *of_the_vote)),
        **dict.fromkeys(("voting", "counter", "team_shot", "tracked", "on", "at_night", "targeted"), True),
        **dict.fromkeys(("at", "closed_at"), now),
        **dict.fromkeys(("number", "count", "night", "night_count"), 1),
        **dict.fromkeys(("story", "text", "reason"), say("desk_game.sample_story")),
        "next_tie_rule": "lot",
        "phase": day,
        "next": {"kind": "day", "number": 3},
        "deadline": now + timedelta(days=3),
        "alive": everyone[1:],
        "candidates": everyone[:2],
        "abstained": [fourth],
        "waiting": [fifth],
        "piles": piles,
        "dead": dead,
        "warnings": [{"name": third, "count": 1}],
        "name": third,
        "target": second,
        "substitute": fifth,
        "fallen": [{"name": second, "savable": True}],
        "post": post,
        "last_post": 87,
        "more_posts": 0,
        "posts": [post | {"name": third, "posts": 4}],
        "offence": "post_limit",
        "why": "no_request",
        "act": act,
        "acts": [act],
        "names": everyone[:2],
        "power": book.acts_of(shooter)[act],
        "effects": ["kill"],
        **ballot_values(book),
        "rules": {"masks": False, "sides": []} if options.state_rules else None,
        "plays_for": "town",
        "abilities": [ability | dict.fromkeys(("about", "shared", "instead_of", "duty", "uses"))],
        "maniac_side": "town",
        "card": {"role": shooter, "rank": 0},
        "cast": [
            mafioso | {"owner": None, "replaced": [], "chose_side": False, "death": {"cause": "executed", "phase": day}}
        ],
        "chronicle": [{"phase": day, "piles": piles, "orders": [], "dead": dead} | dict.fromkeys(amended)],
    }

"""Serves the forms in which the host changes a role, an ability or a side of his game's rulebook.

Once the game has opened, a form holds only names and numbers, and nothing else is read from it.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import get_args

from flask import render_template, request

from config.grammar import LANGUAGES
from config.phrases import Problem, phrases
from config.rulebooks import editing
from config.rulebooks.editing import OWN_SIDE, Holder, Powers
from config.rulebooks.inheritance import TEXT_KEYS, Table
from config.rulebooks.schema import Ability, Effect, Kind, Role, Rulebook, Side, in_language
from host.desk import form
from host.desk.context import done, link, service
from host.desk.handlers import form_handler, page
from host.service import books
from host.service.setup import MOST_PLAYERS

REMOVABLE: tuple[Kind, ...] = ("roles", "sides", "abilities")


def _book() -> Rulebook:
    return service().rulebook


def _is_locked() -> bool:
    return bool(service().review().game.periods)


def _edited(kind: Kind, parameter: str = "id") -> str | None:
    """Returns the id in the page's address. A form with none adds something."""
    key = request.args.get(parameter)
    if key is not None and key not in getattr(_book(), kind):
        raise Problem("desk.no_page")
    return key


def _holder() -> Holder | None:
    """Returns the role or the side from whose form the host came to an ability."""
    role, side = _edited("roles", "role"), _edited("sides", "side")
    return ("roles", role) if role else ("sides", side) if side else None


def _show(template: str, key: str | None, entry: object, **values: object) -> str:
    if key is None and _is_locked():
        raise Problem("validation.structure_locked")
    game = service().review().game
    return render_template(template, game=game, book=_book(), key=key, entry=entry, locked=_is_locked(), **values)


@contextmanager
def explained() -> Iterator[None]:
    """A file's mistakes are explained by its keys, and a form's by its labels."""
    try:
        yield
    except Problem as problem:
        fault = problem.key.removeprefix("rulebook.")
        if f"fault_{fault}" not in phrases("book_form", LANGUAGES[0]):
            raise
        raise Problem(f"book_form.fault_{fault}", **problem.phrase.values) from None


def report_saved(deal_undone: bool) -> None:
    done("book_form.deal_undone" if deal_undone else "desk.done")


def typed_texts(entry: object) -> Table:
    """Returns the texts that he changed. The others keep their translations."""
    language = service().review().game.options.language
    typed = {key: form.text(key) for key in TEXT_KEYS if key in request.form}
    changed = {key: text for key, text in typed.items() if text != in_language(getattr(entry, key, {}), language)}
    if typed.get("name") == "" and not isinstance(entry, Side):
        raise Problem("rulebook.bad_name")
    return {key: dict.fromkeys(LANGUAGES, text) if text else {} for key, text in changed.items()}


def _names(entry: object) -> Table:
    words = [word.strip(' «»"“”') for word in re.split(r"[,;\n]", form.text("words"))]
    return typed_texts(entry) | {"words": [word for word in words if word]}


def _ticked_among(name: str, kind: Kind) -> list[str]:
    return [form.one_of(key, getattr(_book(), kind)) for key in request.form.getlist(name)]


def _after_saving(book: Rulebook, **holder: str) -> str:
    """A button may save the form on the way to one of its abilities, so that nothing typed is left behind."""
    report_saved(books.change(service(), book))
    if "ability" in request.form:
        return link("book_ability", id=form.text("ability") or None, **holder)
    return link("book")


@page("/game/<int:game>/book/role")
def book_role() -> str:
    key = _edited("roles")
    role = _book().roles[key] if key else Role(name={}, side=_book().town, dealt_from=0)
    return _show(
        "book_role.html",
        key,
        role,
        powers=Powers.of(_book(), role.abilities),
        own_side=OWN_SIDE,
        next_key=editing.new_id(_book(), "role"),
    )


@form_handler
def save_role() -> str:
    book, powers = _book(), None
    key = _edited("roles") or editing.new_id(book, "role")
    changes = _names(book.roles.get(key))
    if "count" in request.form:
        count, dealt_from = form.number("count", MOST_PLAYERS), getattr(book.roles.get(key), "dealt_from", 0)
        dealt_from = form.number("dealt_from", MOST_PLAYERS) if "dealt_from" in request.form else dealt_from
        changes |= {"count": count or 1, "dealt_from": dealt_from if count else None}
    if not _is_locked():
        changes["side"] = form.one_of(form.text("side"), [*book.sides, OWN_SIDE])
        changes |= {name: form.ticked(name) for name in ("leader", "immunity_told", "chooses_side")}
        changes |= {name: form.text(name) or None for name in ("told_as", "checks_as", "succeeds")}
        changes |= {"immune_to": request.form.getlist("immune_to"), "knows": request.form.getlist("knows")}
        powers = Powers(tuple(_ticked_among("acts", "abilities")), form.ticked("one_a_night"), form.ticked("duty"))
    with explained():
        return _after_saving(editing.with_role(book, key, changes, powers), role=key)


@page("/game/<int:game>/book/side")
def book_side() -> str:
    book, key = _book(), _edited("sides")
    if key:
        return _show("book_side.html", key, book.sides[key], powers=Powers.of(book, book.sides[key].abilities))
    shots = tuple(act for act in book.abilities if book.does(act, "kill"))
    return _show("book_side.html", key, Side(kind="family", plain=""), powers=Powers(shots[:1]))


@form_handler
def save_side() -> str:
    book, acts = _book(), None
    key = _edited("sides") or editing.new_id(book, "side")
    changes = _names(book.sides.get(key))
    if "speaker" in request.form:
        changes["speaker"], acts = form.text("speaker"), _ticked_among("acts", "abilities")
    with explained():
        if key in book.sides:
            return _after_saving(editing.with_side(book, key, changes, acts), side=key)
        member = {"name": dict.fromkeys(LANGUAGES, form.text("plain"))}
        return _after_saving(editing.with_family(book, key, changes, acts or (), member), side=key)


@page("/game/<int:game>/book/ability")
def book_ability() -> str:
    key = _edited("abilities")
    ability = _book().abilities[key] if key else Ability(name={}, effects=())
    holders = editing.holders(_book(), key) if key else []
    return _show("book_ability.html", key, ability, effects=get_args(Effect), holder=_holder(), holders=holders)


@form_handler
def save_ability() -> str:
    book = _book()
    key = _edited("abilities") or editing.new_id(book, "act")
    changes = _names(book.abilities.get(key)) | {"uses": form.number("uses", MOST_PLAYERS) or None}
    if not _is_locked():
        if not (effects := request.form.getlist("effects")):
            raise Problem("book_form.no_effect")
        changes |= {name: form.ticked(name) for name in ("allies", "repeat", "at_once")}
        changes |= {"effects": effects, "oneself": form.text("oneself")}
        changes["seeks"] = _ticked_among("seeks", "roles") if "search" in effects else []
    holder = _holder() if key not in book.abilities or form.ticked("alone") else None
    with explained():
        return _after_saving(editing.with_ability(book, key, changes, holder))


@form_handler
def remove_from_book() -> str:
    kind = form.one_of(form.text("kind"), REMOVABLE)
    with explained():
        return _after_saving(editing.without(_book(), kind, form.one_of(form.text("key"), getattr(_book(), kind))))

"""A transcript: a game written down as who did what and when, in YAML or JSON."""

import json
import re
from datetime import datetime, timedelta
from typing import Annotated, Any, Literal

import yaml
from pydantic import AwareDatetime, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from adjudicator.roles import Role, Side
from config import validation
from config.phrases import Problem
from host.commands.typed import role as typed_role

MOST_STEPS = 20_000
MOST_VALUES = 1_000_000
DEEPEST = 20
LONGEST_TEXT = 200_000


def _duration(typed: object) -> timedelta:
    parts = re.fullmatch(r"(?:(\d{1,5})[hч])?(?:(\d{1,7})[mм])?", re.sub(r"\s", "", str(typed)).lower())
    if str(typed) == "0":
        return timedelta()
    if not parts or not parts[0]:
        raise Problem("replay.bad_duration", typed=str(typed)[:40])
    return timedelta(hours=int(parts[1] or 0), minutes=int(parts[2] or 0))


def _several(names: object) -> object:
    return names if isinstance(names, list) or names is None else [names]


def _role(typed: object) -> object:
    return typed_role(typed)[0] if isinstance(typed, str) else typed


Duration = Annotated[timedelta, BeforeValidator(_duration)]
Names = Annotated[list[str], BeforeValidator(_several)]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True, str_strip_whitespace=True)


class Step(_Strict):
    at: Duration
    post: Names | None = None
    edit: str | None = None
    delete: str | None = None
    rate: str | None = None
    pm: str | None = None
    host: Literal["extend", "counter_off", "counter_on", "warn"] | None = None
    text: Annotated[str, Field(max_length=LONGEST_TEXT)] | None = None
    times: Annotated[int, Field(ge=1, le=1000)] = 1
    id: str | None = None
    by: str | None = None
    player: str | None = None
    chat: bool = False


class Transcript(_Strict):
    players: Annotated[dict[str, Annotated[Role, BeforeValidator(_role)]], Field(min_length=2, max_length=100)]
    aliases: dict[str, Names] = {}
    options: dict[str, Any] = {}
    maniac_side: Side = "town"
    start: str
    starts_at: AwareDatetime = datetime.fromisoformat("2013-12-22T20:00:00+04:00")
    script: list[Step] = []
    until: Duration
    # A conformance case is a transcript too.
    title: Any = None
    rules: Any = None
    expect: Any = None


class _Loader(yaml.SafeLoader):
    """Keeps scalars as text, so that a player called No or 007 and a time like 22:00 stay as they were typed."""

    yaml_implicit_resolvers = {  # noqa: RUF012
        start: [(tag, pattern) for tag, pattern in resolvers if tag.endswith((":null", ":merge"))]
        for start, resolvers in yaml.SafeLoader.yaml_implicit_resolvers.items()
    }


def parse(text: str, file: str) -> Transcript:
    try:
        data = json.loads(text) if file.lower().endswith(".json") else yaml.load(text, _Loader)
    except json.JSONDecodeError as error:
        raise Problem("replay.syntax", file=file, line=error.lineno) from None
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        raise Problem("replay.syntax", file=file, line=mark.line + 1 if mark else 1) from None
    except RecursionError:
        raise Problem("replay.too_large", file=file, steps=MOST_STEPS) from None
    if not isinstance(data, dict):
        raise Problem("replay.no_transcript", file=file)
    _check_size(data, file)
    try:
        transcript = Transcript.model_validate({key: value for key, value in data.items() if value is not None})
    except ValidationError as error:
        raise validation.explain(error, file, [*Transcript.model_fields, *Step.model_fields]) from None
    _check_script(transcript, file)
    return transcript


def _check_size(data: object, file: str) -> None:
    """YAML's anchors can make a small file stand for a huge one."""
    level, budget = [data], MOST_VALUES
    for _ in range(DEEPEST):
        containers = [item for item in level if isinstance(item, dict | list)]
        if not containers:
            return
        if (budget := budget - sum(map(len, containers))) < 0:
            break
        level = [child for item in containers for child in (item.values() if isinstance(item, dict) else item)]
    raise Problem("replay.too_large", file=file, steps=MOST_STEPS)


def _check_script(transcript: Transcript, file: str) -> None:
    if sum(step.times * len(step.post or "1") for step in transcript.script) > MOST_STEPS:
        raise Problem("replay.too_large", file=file, steps=MOST_STEPS)
    for name in transcript.aliases:
        if name not in transcript.players:
            raise Problem("replay.unknown_player", file=file, step=None, name=name)
    named: set[str | None] = set()
    latest = timedelta()
    for number, step in enumerate(transcript.script, 1):
        where = {"file": file, "step": number}
        acts = [act for act in ("post", "edit", "delete", "rate", "pm", "host") if getattr(step, act)]
        if len(acts) != 1:
            raise Problem("replay.one_act", **where)
        needed = {"post": "text", "edit": "text", "pm": "text", "rate": "by"}.get(acts[0])
        needed = "player" if step.host == "warn" else needed
        if needed and not getattr(step, needed):
            raise Problem("replay.needs", **where, key=needed)
        if step.player and step.player not in transcript.players:
            raise Problem("replay.unknown_player", **where, name=step.player)
        if (post := step.edit or step.delete or step.rate) and post not in named:
            raise Problem("replay.unknown_post", **where, id=post)
        if step.at < latest:
            raise Problem("replay.out_of_order", **where)
        latest = step.at
        named = named - {step.delete} | {step.id}

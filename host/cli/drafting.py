"""Commands that show, approve, edit and reject drafts."""

from dataclasses import replace
from datetime import timedelta
from functools import partial
from typing import Annotated

from typer import Option

from adjudicator.record.decisions import Approve, AskCount, Decision, Reject, Rewrite, Say, Separate
from config.phrases import Problem
from host import views
from host.cli import output, suggestions
from host.cli.asking import Prompter, text_from_editor, text_of
from host.cli.context import CliContext
from host.cli.parameters import File, Json, Maybe, Secrets, Yes
from host.parsing import typed
from host.service import deliveries
from host.service.actions import awaits_host
from host.service.game import FUTURE_POST
from host.service.prose import stored, unseen
from host.views import history
from poster.drafts import IN_DOUBT, Draft

Revision = Annotated[str | None, Option("--revision", metavar="R")]


def decide(cli: CliContext, *decided: Decision) -> None:
    """Records the decisions, then shows the draft that they produce or, if there is none, what was recorded."""
    service = cli.service
    entry = service.perform(*decided)
    if draft := next((draft for draft in service.drafts() if draft.proposal.entry == entry), None):
        present(cli, draft)
    else:
        output.line(*(history.describe_decision(service.review(), each, cli.say) for each in decided))
        output.line(cli.say("cli.to_undo", command=suggestions.command(cli.workspace, service.name, "undo", entry)))
        output.line(*suggestions.awaiting(cli.workspace, service))
    output.line(*suggestions.idle(cli.workspace))


def publish(cli: CliContext, decision: Say | AskCount) -> None:
    """Drafts and approves in one step, and shows the draft, which still waits if it needs a look."""
    if draft := cli.service.publish(decision):
        present(cli, draft)
    output.line(*suggestions.idle(cli.workspace))


def present(cli: CliContext, draft: Draft, *, next_steps: bool = True) -> None:
    view = views.draft(cli.service, draft, cli.say, secrets=True)
    output.line(cli.say("cli.draft", **view))
    if next_steps and awaits_host(draft):
        command = partial(suggestions.command, cli.workspace, cli.service.name)
        output.line(
            cli.say("cli.draft_in_doubt" if draft.status in IN_DOUBT else "cli.draft_next", **view, command=command)
        )


def _meant(cli: CliContext, handle: str | None) -> Draft:
    """Finds a draft by its handle or a unique prefix of it. With no handle, it takes the only waiting draft."""
    service = cli.service
    if handle:
        names = {service.handle(draft): draft.key for draft in service.drafts()}
        begun = [whole for whole, key in names.items() if _begins(whole, handle) or _begins(key, handle)]
        if len(begun) > 1 and handle not in (*names, *names.values()):
            raise Problem("cli.which_draft", handles=begun)
        return service.draft(begun[0] if len(begun) == 1 else handle)
    waiting = [draft for draft in service.drafts() if awaits_host(draft)]
    if len(waiting) != 1:
        raise Problem("cli.which_draft" if waiting else "cli.no_drafts", handles=list(map(service.handle, waiting)))
    return waiting[0]


def _begins(handle: str, typed: str) -> bool:
    """A prefix may not end inside a number, or «warning:1», once published, would come to mean «warning:12»."""
    return handle.startswith(typed) and not (typed[-1].isdigit() and handle[len(typed) :][:1].isdigit())


def drafts_command(cli: CliContext, secrets: Secrets = False, as_json: Json = False) -> None:
    drafts, say = views.drafts(cli.service, cli.say, secrets=secrets), cli.say
    if as_json:
        output.json_line(drafts)
        return
    rows = ((d["handle"], d["title"], ", ".join(d.get("to", ())), say("cli.draft_state", **d)) for d in drafts)
    output.table(say("cli.drafts_heads"), rows)
    if not drafts:
        output.line(say("cli.no_drafts"))
    elif awaits_host(first := cli.service.draft(drafts[0]["handle"])):
        action = "show" if first.status in (*IN_DOUBT, "failed") else "approve"
        command = suggestions.command(cli.workspace, cli.service.name, action, drafts[0]["handle"])
        output.line(say(f"cli.to_{action}", command=command))
    output.line(*suggestions.idle(cli.workspace))


def show_command(cli: CliContext, handle: Maybe = None, as_json: Json = False) -> None:
    draft = _meant(cli, handle)
    if as_json:
        output.json_line(views.draft(cli.service, draft, cli.say, secrets=True))
    else:
        present(cli, draft)


def approve_command(
    cli: CliContext,
    handle: Maybe = None,
    revision: Revision = None,
    yes: Yes = False,
    delay: Annotated[int, Option(min=0, max=1440, metavar="MINUTES")] = 0,
    as_written: Annotated[bool, Option("--as-written")] = False,
) -> None:
    service, draft = cli.service, _meant(cli, handle)
    if yes and not revision and draft.by_hand and draft.status not in IN_DOUBT:
        raise Problem(
            "cli.maybe_said", command=suggestions.command(cli.workspace, service.name, "show", service.handle(draft))
        )
    if not (revision or yes):
        present(cli, draft, next_steps=draft.status in IN_DOUBT)
        if draft.status in IN_DOUBT:
            raise Problem("validation.in_doubt")
        if not Prompter(cli.say).agrees("as_written" if draft.needs_confirmation else "approve"):
            raise Problem("cli.declined")
    elif draft.needs_confirmation and not as_written:
        present(cli, draft)
    confirmed = draft.needs_confirmation and (as_written or not (revision or yes))
    not_before = service.now() + timedelta(minutes=delay) if delay else None
    service.perform(
        Approve(service.handle(draft), revision or draft.revision, not_before=not_before, confirmed=confirmed)
    )
    title = views.draft_title(draft, cli.say, secrets=False)
    output.line(cli.say("cli.approved", title=title, not_before=not_before), *suggestions.idle(cli.workspace))
    if yes and draft.proposal.overtaken:
        output.line(cli.say("views.caution_overtaken"))


def reject_command(cli: CliContext, handle: Maybe = None, revision: Revision = None) -> None:
    service, draft = cli.service, _meant(cli, handle)
    entry = service.perform(Reject(service.handle(draft), revision or draft.revision))
    output.line(cli.say("cli.rejected", title=views.draft_title(draft, cli.say, secrets=False)))
    if draft.traits.essential:
        output.line(cli.say("views.caution_rejected"))
    output.line(cli.say("cli.to_undo", command=suggestions.command(cli.workspace, service.name, "undo", entry)))


def edit_command(
    cli: CliContext,
    handle: str,
    text: Maybe = None,
    file: File = None,
    whole: Annotated[bool, Option("--whole")] = False,
    reset: Annotated[bool, Option("--reset")] = False,
) -> None:
    service = cli.service
    ahead = FUTURE_POST.fullmatch(handle) and not whole and all(draft.key != handle for draft in service.drafts())
    draft = None if ahead else _meant(cli, handle)
    key, handle = (draft.key, service.handle(draft)) if draft else (handle, handle)
    story = stored(service, handle).story
    words = "" if reset else text_of(file) if file else text
    from_editor = words is None
    shown = draft.editable if draft and whole else story
    if words is None:
        words = text_from_editor(shown)
    try:
        if from_editor and unseen(stored(service, handle, or_successor=True), (shown, words.strip()), whole=whole):
            raise Problem("cli.changed_elsewhere")
        prose = Rewrite(handle, story, words) if whole else Rewrite(handle, words)
        # The facts may have changed while the editor was open.
        service.perform(replace(prose, basis=draft.basis, usual=draft.usual) if draft else prose)
    except Problem:
        if from_editor:
            output.line(words)  # The edited text would otherwise be lost.
        raise
    if draft and (saved := service.find_draft(handle, or_successor=True)):
        present(cli, saved)
    else:
        output.line(cli.say("cli.story_kept", key=key))


def sent_command(
    cli: CliContext,
    handle: str,
    post: str | None = None,
    deadline: Annotated[str | None, Option(metavar="TIME")] = None,
) -> None:
    service, draft = cli.service, _meant(cli, handle)
    title = views.draft_title(draft, cli.say, secrets=False)
    until = typed.moment(deadline, service.now(), service.review().game.options.zone, future=True) if deadline else None
    deliveries.mark_sent(service, service.handle(draft), post and post.lstrip("№#"), until)
    output.line(cli.say("cli.marked_sent", title=title), cli.say("cli.phase", **views.status(service, cli.say)))


def resend_command(cli: CliContext, handle: str, hold: Annotated[bool, Option("--hold")] = False) -> None:
    outcome = deliveries.release(cli.service, cli.service.handle(_meant(cli, handle)), send_again=not hold)
    output.line(cli.say(outcome), *suggestions.idle(cli.workspace))


def separate_command(cli: CliContext, handle: str) -> None:
    grounds = [finding.key for finding in _meant(cli, handle).proposal.grounds if finding.is_violation]
    if len(grounds) < 2:
        raise Problem("cli.nothing_to_separate")
    decide(cli, Separate(tuple(grounds)))

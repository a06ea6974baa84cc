"""The names, labels and keys that are stored or published. These lists may grow, and nothing in them may change."""

import json
from importlib import import_module
from typing import get_args

import pytest

from adjudicator import chance, roles
from adjudicator.record import facts, findings
from adjudicator.record.canonical import canonical_json
from adjudicator.record.decisions import Say
from adjudicator.record.draft_kinds import DraftKind, entered_order_key, kind_of, request_key, role_key
from adjudicator.record.entries import Body
from config.grammar import LANGUAGES
from config.rulebooks.loading import built_in
from config.rulebooks.schema import Effect
from config.wording import BUILT_IN, SUFFIX
from host.service import exports
from journal import codec
from journal.notes import Note
from tests.driver import Driver

ENTRIES = """
PostSeen PostEdited PostRated PostGone MessageSeen MessageWithdrawn ReadComplete ReadingGap Renamed
SetUp Approve Reject Rewrite Separate Void AskCount Settle SetVote Alias EnterOrder NightDead Close GiveDoctorTime
Invite Warn Forgive Replace Remove Extend MoveDeadline SwitchCounter Pause Finish Correct Say
Intended Published Failed UseThread ThreadMoved ApprovalExpired
"""
NOTES = """
ThreadState AccountState Login Cookies LockedOut Controls CardsShown Progress Pairing Listening Backoff Archived Heard
"""
FACTS = """
dealt phase_opened deadline_set paused counter_switched died warned forgiven tallied request_granted replaced
order_accepted list_sent visited side_chosen won corrected minutes question_asked aimed learned
"""
DRAFTS = """
invitation opening take_up blitz verdict morning end header count stop warning forgiveness extension deadline counter
replacement removal pause finish correction words role ask answer refusal stretcher reminder question result
"""
FINDINGS = """
post_limit late_edit night_talk blitz_argument silenced_talk unclear_vote near_vote refused_vote no_vote silent
unclear_edit deleted_post late_post dead_post outsider_post outsider_rating host_question tie refused_order
unclear_order missed_duty mafia_chat host_order block_circle no_reason no_suspicion role_claim complaint flood
player_message edited_message withdrawn_message private_vote owner_post host_post oversized_post reading_gap
"""
EFFECTS = "kill protect guard link rescue block check search cover track watch silence by_host"
CAUSES = "executed shot warnings inactive removed"


def test_every_entry_has_a_stored_name_of_its_own():
    assert sorted(codec.STORED_NAMES[kind] for kind in get_args(Body)) == sorted(codec.ENTRY_CLASSES)
    assert set(ENTRIES.split()) <= set(codec.ENTRY_CLASSES)


def test_every_note_has_a_stored_name_of_its_own():
    for module in ("host.alerts.run", "host.daemon.run"):
        import_module(module)
    names = [kind.stored_name for kind in Note.__subclasses__()]
    assert len(names) == len(set(names))
    assert set(NOTES.split()) <= set(names)


def test_facts_and_drafts_keep_their_stored_kinds():
    assert set(FACTS.split()) <= {fact.kind for fact in get_args(facts.Fact)}
    assert set(DRAFTS.split()) <= set(DraftKind)


def test_findings_effects_and_deaths_keep_their_stored_words():
    assert set(FINDINGS.split()) <= {kind for group in get_args(findings.Kind) for kind in get_args(group)}
    assert set(EFFECTS.split()) <= set(get_args(Effect))
    assert set(CAUSES.split()) <= set(get_args(facts.Cause))


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_kind_of_draft_has_its_template(language):
    templates = {file.stem for file in (BUILT_IN / language).glob(f"[!_]*{SUFFIX}")}
    assert templates == set(DraftKind) - {DraftKind.TAKE_UP}


def test_keys_keep_their_form():
    assert (DraftKind.OPENING.key(), DraftKind.BLITZ.key(2, 1)) == ("opening", "blitz:2.1")
    assert (role_key(None, "17"), request_key(entered_order_key(40))) == ("role:0.17", "extension:mh40")
    assert (kind_of("late_edit:7.1"), kind_of("end:2")) == (DraftKind.WARNING, DraftKind.END)


def test_a_revision_hashes_no_python_name():
    assert canonical_json(facts.Died("7", "shot")) == '{"cause": "shot", "kind": "died", "player": "7"}'


def test_the_draws_keep_their_labels():
    assert (chance.DEAL, chance.TIE) == ("deal {}", "day {}")
    assert (chance.ROLE_MESSAGES, chance.HANDLE) == ("letters {}", "handle")
    assert chance.tie_tickets(["Вася"], "seed", 2) == {"Вася": chance.digest("seed:day 2:Вася")[:8]}


def test_the_deal_keeps_its_order():
    names, order = "abcdefgh", ["don", "mafia", "sheriff", "doctor", "maniac", "priestess", "child", "civilian"]
    cards = roles.deal(built_in(), names, dict.fromkeys(sorted(order), 1), "seed", 1)
    by_ticket = sorted(names, key=lambda name: chance.digest(f"seed:deal 1:{name}"))
    assert [cards[name].role for name in by_ticket] == order


def test_an_old_entry_is_upgraded_in_a_journal_and_in_an_export_alike(monkeypatch):
    game = Driver()
    entry = game.service.perform(Say("old"))
    lines = list(exports.export(game.service))
    assert json.loads(lines[-1])["body"]["text"] == "old"

    monkeypatch.setitem(codec.UPGRADES, "Say", lambda body: body | {"text": "new"})
    assert game.service.journal.entries(game.service.id, entry - 1)[0].body == Say("new")
    assert exports.read_export("\n".join(lines), "game.jsonl").last(Say).body == Say("new")

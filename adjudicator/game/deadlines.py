"""Works out when the running phase closes (G3, N10, D3), and whether that time has safely passed."""

from datetime import datetime, timedelta

from adjudicator.game.state import Game, Period
from adjudicator.phases import hours_after, up_to_the_minute
from adjudicator.record.decisions import Close, GiveDoctorTime, Reject
from adjudicator.record.draft_kinds import DraftKind, kind_of
from adjudicator.record.entries import Entry, Intended, Record

# The read that a deadline sets off takes a moment, and finds whatever came in the last minute stamped "just now".
# What cannot be later than this is in time, or each such vote and order would be a question to the host.
READING_TIME = timedelta(seconds=10)


def closing(record: Record, period: Period) -> datetime:
    """Returns the deadline, or the time at which the host closed the phase if that was sooner."""
    closed = (entry.at for entry in record.all(Close, after=period.deadline_entry))
    return min([period.deadline, *closed])


def closed_early(record: Record, period: Period, before_entry: int) -> bool:
    """Says whether the host cut the phase short. A decision from `before_entry` on belongs to a later phase."""
    # A player may have relied on any deadline that was announced, and not come back before it (P6).
    if any(period.deadline < former for former in period.former_deadlines):
        return True
    closes = record.all(Close, after=period.deadline_entry)
    return any(entry.seq < before_entry and entry.at < period.deadline for entry in closes)


def doctor_closing(game: Game, record: Record, period: Period) -> datetime:
    """Returns the Doctor's deadline. It is later than `closing` if he has extra hours, which only he is told."""
    usual = closing(record, period)
    own_hours = _doctors_hours(game, record, period, usual)
    if own_hours is None:
        return usual
    given, end = own_hours
    end = up_to_the_minute(game.pause.postponed(end, max(given, usual)))
    cut_short = (entry.at for entry in record.all(Close) if entry.body.overrule and entry.at > given)
    return max(usual, min([end, *cut_short]))


def _doctors_hours(game: Game, record: Record, period: Period, usual: datetime) -> tuple[datetime, datetime] | None:
    """Returns when the Doctor was given extra hours and when they end, or None if he has none."""
    if not period.lists:
        return None
    sent, stretcher = period.lists[-1]
    hours = game.options.doctor_hours
    if granted := record.last(GiveDoctorTime, after=period.entry):
        given = max(granted.at, sent.at)
        return given, hours_after(max(given, usual), hours)
    if stretcher.deadline:
        return sent.at, stretcher.deadline
    # The forum's stamp decides, and it may be later than the draft expected.
    if sent.at >= usual and any(stretcher.savable.values()):
        return sent.at, hours_after(sent.at, hours)
    return None


def is_list_waived(record: Record, period: Period) -> bool:
    """Says whether the host closed the night against the rules after trying or declining to send the Doctor's list."""
    tries: list[Entry[Intended | Reject]] = [*record.all(Intended, period.entry), *record.all(Reject, period.entry)]
    first = min((entry.seq for entry in tries if kind_of(entry.body.key) is DraftKind.STRETCHER), default=None)
    return first is not None and any(entry.body.overrule for entry in record.all(Close, after=first))


def has_passed(game: Game, record: Record, period: Period, deadline: datetime) -> bool:
    """A deadline has passed once everything before it has been read, or the host has closed without that read."""
    if game.pause.on:
        return False
    waived = any(entry.at > deadline for entry in record.all(Close, after=period.deadline_entry))
    return waived or (record.read_until is not None and record.read_until >= deadline)

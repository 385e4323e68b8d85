"""Judging the service's past check-ins again under two protocols, to see what a change would have done.

Both are played the same way: each check-in is judged whole, staff close each alert before the next, and a number that
we would ask for again is taken to stand. So it is the difference that counts, and not either total.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import NamedTuple
from zoneinfo import ZoneInfo

from sqlalchemy import Connection

from bot.conversation.check_in import concerns, lifecycle
from bot.conversation.check_in.questions import Question
from bot.conversation.context import Context
from bot.conversation.draft import Draft
from bot.conversation.events import Attention, Concern
from bot.conversation.state import Household, Memory, Patient, Progress, Source, Status
from bot.store import exports, households, protocols
from bot.store.corrections import ANSWERS
from bot.store.sql import Record
from scheduler.window import day_number, last_day, local_date
from scoring.answers import Answers, Level
from scoring.protocol import Protocol

CHUNK = 200


class Judgement(NamedTuple):
    level: Level | None
    attention: Attention | None
    reasons: frozenset[str]


class Move(NamedTuple):
    patient_id: int
    day: int
    old: Judgement | None
    """None if their stay would have ended by then. So too for `new`."""
    new: Judgement | None

    @property
    def gravity(self) -> int:
        return max(each.level.rank for each in (self.old, self.new) if each and each.level)

    @property
    def why(self) -> str:
        """The reasons for the higher of its two levels."""
        graver = (each for each in (self.old, self.new) if each and each.level and each.level.rank == self.gravity)
        return "; ".join(sorted(next(graver).reasons)) or "no rule fires"


@dataclass(slots=True)
class Replay:
    patients: int = 0
    check_ins: int = 0
    old: Counter[Attention | None] = field(default_factory=Counter)
    """How many check-ins led to a page, a task or a line of the round. So too for `new`."""
    new: Counter[Attention | None] = field(default_factory=Counter)
    moves: list[Move] = field(default_factory=list)
    unanswered: set[str] = field(default_factory=set)
    """The new protocol's own questions that no past check-in has an answer to."""
    reworded: set[str] = field(default_factory=set)
    """Those that no longer have an option that was once chosen."""


def replay(db: Connection, old: Context, new: Context, most_patients: int) -> Replay:
    """For the patients who were enrolled last."""
    result = Replay(unanswered={own.name for own in new.protocol.questions})
    offered = {answer for own in new.protocol.questions for answer in own.answers()}
    for row, check_ins in _stays(db, most_patients):
        result.patients += 1
        result.check_ins += len(check_ins)
        answers = [ANSWERS.validate_python(check_in.answers) for check_in in check_ins]
        own = {answer for each in answers for answer in _under(new.protocol, each).own}
        result.unanswered -= {answer.name for answer in own}
        result.reworded |= {answer.name for answer in own - offered}
        was, would_be = (_judged(row, check_ins, answers, context, old.protocol) for context in (old, new))
        for check_in, before, after in zip(check_ins, was, would_be, strict=True):
            result.old[before and before.attention] += 1
            result.new[after and after.attention] += 1
            if (before and before.level) != (after and after.level):
                day = day_number(row.onset_date, check_in.started_at, ZoneInfo(row.timezone))
                result.moves.append(Move(row.id, day, before, after))
    return result


def _stays(db: Connection, most_patients: int) -> Iterator[tuple[Record, list[Record]]]:
    ids = protocols.latest_with_check_ins(db, most_patients)
    for start in range(0, len(ids), CHUNK):
        chunk = ids[start : start + CHUNK]
        check_ins = exports.by_patient(db, exports.CHECK_INS, chunk)
        yield from ((row, check_ins[row.id]) for row in protocols.patients_among(db, chunk))


def _judged(
    row: Record, check_ins: Sequence[Record], answers: Sequence[Answers], context: Context, in_force: Protocol
) -> Iterator[Judgement | None]:
    patient = households.patient(row, row.enrolled_at)
    patient = replace(patient, status=Status.ACTIVE, level=None, last_level=None, alert=None, memory=Memory())
    home, ends = Household(row.phone_id, (patient,)), _last_day(row, patient.zone, context.protocol, in_force)
    for check_in, given in zip(check_ins, answers, strict=True):
        if ends and local_date(check_in.started_at, patient.zone) > ends:
            yield None
            continue
        draft = Draft(home, check_in.updated_at, context)
        home = draft.home
        yield _judge(draft, home.patients[0], check_in, _under(context.protocol, given))


def _last_day(row: Record, zone: ZoneInfo, protocol: Protocol, in_force: Protocol) -> date | None:
    """None unless the stay would be shorter. One that staff extended is left as it was."""
    if protocol.window.days >= in_force.window.days or row.last_day > last_day(row.onset_date, in_force.window.days):
        return None
    return max(last_day(row.onset_date, protocol.window.days), local_date(row.enrolled_at, zone))


def _under(protocol: Protocol, answers: Answers) -> Answers:
    """An own answer gets the level of this protocol's option in the same words. If there is none, it is as it was."""
    found = (own.answer(old.text) or old for own in protocol.questions if (old := answers.own_answer(own.name)))
    return replace(answers, own=tuple(found))


def _judge(draft: Draft, patient: Patient, row: Record, answers: Answers) -> Judgement:
    check_in = lifecycle.begin(draft, patient, Source(row.source))
    check_in.answers, check_in.repeat_overdue = answers, True
    if row.progress == Progress.FINISHED:
        check_in.skipped = frozenset(Question)
    else:
        check_in.progress = Progress.ABANDONED
    check_in.spo2_missed = check_in.source is Source.QUESTIONS
    lifecycle.judge(draft, patient, check_in, answers)
    concerns.stop_waiting_for_measurement(draft, patient)
    raised = {event.attention for event in draft.events if isinstance(event, Concern)}
    attention = next((each for each in Attention if each in raised), None)
    if attention in (Attention.PAGE, Attention.TASK):
        concerns.mark_reviewed(patient, draft.now, draft.protocol)
    patient.alert = None
    assert check_in.assessment is not None
    level, reasons = check_in.assessment.level, check_in.assessment.reasons
    return Judgement(level, attention, frozenset(reason.text for reason in reasons if reason.level is level))

"""Correcting or withdrawing a check-in. What was given stays in its assessments, and in the history with the reason."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from bot.conversation.check_in import staff_correction
from bot.conversation.check_in.staff_correction import reasons_of
from bot.conversation.events import AlertKind
from bot.conversation.state import CheckIn
from bot.services.errors import Conflict, NotFound, Refused
from bot.services.fields import free_text
from bot.services.patients.change import Change, change_patient
from bot.services.patients.own_answers import with_chosen
from bot.services.service import Actor, Service
from bot.store import alerts, corrections, outbox, records
from bot.store.sql import Record
from scoring.answers import Answers, Level, highest
from scoring.protocol import Protocol
from scoring.rules import Reason

WITHDRAWN = None
"""In place of the changes: none of its answers was true of this patient."""


def correct_check_in(
    service: Service,
    actor: Actor,
    patient_id: int,
    number: int,
    changes: Mapping[str, Any] | None,
    reason: str,
    version: int | None = None,
    seen: Answers | None = None,
) -> None:
    """`changes` are answers by name, with None to take one out. Under "own" are those chosen for the service's own.

    `seen` are the answers that the user was shown.
    """
    reason = free_text("reason", reason, required=True)
    with change_patient(service, actor, patient_id, "correction", version) as change:
        tx = change.tx
        record = corrections.stay(tx.db, change.row, change.patient.memory.check_in)
        wrong = next((each for each in record if each.number == number and each.assessment), None)
        if wrong is None:
            raise NotFound(f"Patient {patient_id} has no check-in {number}.")
        if seen not in (None, wrong.answers):
            raise Conflict("This check-in has just changed. Read it, then try again.")
        answers = Answers() if changes is None else _corrected(wrong.answers, changes, tx.context.protocol)
        when = f"{wrong.updated_at.astimezone(tx.context.zone):%d %b %H:%M}"
        said = f"{'Withdrew' if changes is None else 'Corrected'} the check-in of {when}"
        line = f"{said}: {_differences(wrong.answers, answers)}. Reason: {reason}"

        judged_before = {each.number: set(reasons_of(each)) for each in record}
        staff_correction.correct(change.draft, change.patient, record, wrong, answers)
        if changes is None:
            corrections.withdraw(tx.db, patient_id, number)
        else:
            corrections.mark(tx.db, patient_id, number, tx.now)
        mistaken = {
            (each.number, old.topic) for each in record for old in judged_before[each.number] - set(reasons_of(each))
        }
        change.keeps_watch = all(_is_no_milder(judged_before[each.number], reasons_of(each)) for each in record)
        alert = alerts.lock_open(tx.db, alerts.open_key(AlertKind.CLINICAL, patient_id, None))
        if alert:
            _amend_alert(change, alert, record, mistaken, Reason("corrected", Level.AMBER, said))
        tx.note(line, patient_id, alert.id if alert else None)
        change.audit_detail = f"check-in {number}"


def _is_no_milder(before: Collection[Reason], after: Collection[Reason]) -> bool:
    return all(any(new.topic == old.topic and new.level.rank >= old.level.rank for new in after) for old in before)


def _corrected(old: Answers, changes: Mapping[str, Any], protocol: Protocol) -> Answers:
    answers = replace(old, **{**changes, "own": with_chosen(protocol, changes.get("own", {}), old.own)})
    if answers == old:
        raise Refused("Change at least one answer.")
    if not answers.given():
        raise Refused("That leaves no answers. Withdraw the check-in instead.")
    if answers.spo2_repeat and not answers.spo2:
        raise Refused({"spo2": "is required with a repeat reading"})
    return answers


def _differences(old: Answers, new: Answers) -> str:
    def said(value: object) -> str:
        if isinstance(value, tuple):
            return " and ".join(value)
        return {True: "yes", False: "no"}[value] if isinstance(value, bool) else str(value)

    def named(answers: Answers) -> dict[str, Any]:
        return replace(answers, own=()).given() | {own.question: f"“{own.text}”" for own in answers.own}

    was, now = named(old), named(new)
    listed = (
        f"{name} {said(was.get(name, 'not given'))}" + (f" to {said(now[name])}" if name in now else " taken out")
        for name in was | now
        if was.get(name) != now.get(name)
    )
    return ", ".join(listed).replace("_", " ").replace("spo2", "SpO2")


def _amend_alert(
    change: Change, alert: Record, record: Sequence[CheckIn], mistaken: set[tuple[int, str]], mark: Reason
) -> None:
    """It loses what came only from the mistake, and stops paging if that was why. Only staff close it.

    `mistaken` has the check-in's number and the topic of each reason that no longer stands as it did.
    """
    tx = change.tx
    assessed = records.assessments(tx.db, change.row)
    doubted = {r.code for row in assessed for r in alerts.reasons(row) if (row.check_in, r.topic) in mistaken}
    numbers = {row.check_in for row in assessed if row.at >= alert.opened_at}
    covered = [each for each in record if each.number in numbers]
    standing = [reason for each in covered for reason in reasons_of(each)]

    shown = {reason.topic: reason for reason in (*alerts.reasons(alert), mark) if reason.code not in doubted}
    topics = {reason.topic for reason in alerts.reasons(alert)} - shown.keys()
    shown |= {r.topic: r for r in sorted(standing, key=lambda reason: reason.level.rank) if r.topic in topics}
    # Whatever is no longer so must page afresh if it turns out to be so after all.
    gone = doubted - {reason.code for reason in (*standing, *shown.values())}
    paged_for = sorted(set(alert.paged_for) - gone)
    lowest = min(filter(None, (each.answers.resting_spo2 for each in covered)), default=None)
    values: dict[str, object] = {
        "version": alert.version + 1,
        "reasons": sorted(shown.values(), key=lambda reason: -reason.level.rank),
        "level": highest(*(reason.level for reason in shown.values())),
        "paged_for": paged_for,
        "paged_spo2": max(alert.paged_spo2, lowest) if paged_for and alert.paged_spo2 and lowest else None,
    }
    if alert.paged_for and not paged_for and not any(reason.level.urgent for reason in shown.values()):
        values |= {"paging": False, "step": 0, "due_at": tx.context.due_at(AlertKind.CLINICAL, tx.now)}
        outbox.cancel(tx.db, alert_id=alert.id)
    alerts.change(tx.db, alert.id, **values)

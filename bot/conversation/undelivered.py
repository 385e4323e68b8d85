"""The turn that starts when a message of ours fails to arrive."""

from datetime import datetime

from bot.conversation import consent, danger_check
from bot.conversation.check_in.concerns import raise_clinical
from bot.conversation.draft import Context, Draft
from bot.conversation.events import NO_ADVICE, AlertKind, TurnResult, no_advice
from bot.conversation.state import ON_THE_WARD, Household, OutOfTouch
from scoring.answers import Level


def not_delivered(
    home: Household,
    patient_id: int | None,
    now: datetime,
    context: Context,
    *,
    cause: str,
    urgent: bool,
    opted_out: bool,
) -> TurnResult:
    """`urgent`: it held advice for a red or an emergency. `opted_out`: the phone has told Twilio to stop."""
    draft = Draft(home, now, context)
    patient = draft.home.patient(patient_id)
    # Once a clinician has closed the alert, they have given the advice themselves.
    if urgent and (patient_id is None or (patient and patient.alert)):
        level = Level.EMERGENCY if patient and patient.last_level is Level.EMERGENCY else Level.RED
        raise_clinical(draft, patient, (no_advice(level),), frozenset([NO_ADVICE]))
    if draft.questions_wait:
        danger_check.page(draft, "cannot_ask", advise=False)
    if opted_out:
        consent.opt_out(draft, blocked=True)
    elif patient and patient.status in ON_THE_WARD and not urgent:
        draft.lose_touch(patient, OutOfTouch.UNDELIVERED, AlertKind.UNDELIVERED, cause=cause)
    return draft.result(patient)

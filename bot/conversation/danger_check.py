"""The danger check: when a message only might mean danger, we ask its sender, and page if they do not answer."""

from dataclasses import replace

from bot.conversation import resuming, shared_phone
from bot.conversation.check_in import answers, lifecycle
from bot.conversation.check_in.asking import carry_on, close
from bot.conversation.check_in.concerns import emergency_advice, raise_clinical, raise_unnamed
from bot.conversation.context import SELF_HARM, WORRYING
from bot.conversation.draft import Draft
from bot.conversation.english_line import Translated
from bot.conversation.events import AlertKind, Note
from bot.conversation.incoming import Attribution, IncomingMessage
from bot.conversation.reader.reply import Reply
from bot.conversation.state import CheckIn, DangerCheck, Patient
from bot.languages import ENGLISH, to_staff
from scoring.answers import Answers, DangerSign, Level
from scoring.rules import SIGNS, Reason, rule_reasons
from scoring.triage import is_complete

MOST_SIGNS_NAMED = 3


def open_if_needed(draft: Draft, heard: Attribution, message: IncomingMessage) -> bool:
    """True if the message is a possible danger. It joins any check that is open, whose clock goes on."""
    home, reply, patient = draft.home, heard.reply, heard.subject
    loose = answers.loose_oxygen(draft, heard.patient, reply)
    usual_spo2 = heard.patient.profile.usual_spo2 if heard.patient else None
    oxygen = loose if loose and loose <= draft.protocol.spo2.emergency_limit(usual_spo2) else None
    worrying = bool(home.patients and (reply.worrying or loose or message.voice_note))
    if reply.danger or home.staff_reply or not (reply.possible_signs or oxygen or worrying):
        return False
    minutes = draft.protocol.minutes
    due_at = draft.after(minutes.check_named if reply.possible_signs else minutes.check_worrying)
    check = DangerCheck(
        patient.id if patient else None, message.channel, draft.now, due_at, reply.possible_signs, oxygen
    )
    old = home.memory.check
    if old and old.denied and home.shared and check.is_named and (patient is None or old.patient_id != patient.id):
        page(draft, "unfinished", advise=False)  # These may be two people, and one check-in cannot settle both.
    if (old := home.memory.check) and old.due_at:
        check = replace(
            check,
            patient_id=old.patient_id if old.patient_id == check.patient_id else None,
            due_at=min(old.due_at, due_at),
            finish_by=old.finish_by,
            signs=tuple(dict.fromkeys(check.signs + old.signs)),
            oxygen=min(filter(None, [old.oxygen, oxygen]), default=None),
        )
    elif patient:
        draft.events.append(Note(patient.id, f"Asked whether it is an emergency: {described_to_staff(check)}"))
    home.memory.check = check
    return True


def put(draft: Draft) -> None:
    """End whatever we say with the check, for as long as it waits for an answer."""
    check = draft.home.memory.check
    if check is None or not check.is_waiting:
        return
    patient = draft.home.patient(check.patient_id)
    if check.signs == (DangerSign.SELF_HARM,) and not check.oxygen:
        question = draft.words(patient, "check.self_harm")
    elif check.is_named:
        what = Translated(*(_named(draft, patient, check, code) for code in (draft.language(patient), ENGLISH)))
        question = draft.words(patient, "check.named", what=what)
    else:
        question = draft.words(patient, "check.worrying")
    if check.is_named:
        draft.doubt_green(patient)
    draft.suspend_questions()
    draft.say(patient, question, asks=True)


def _named(draft: Draft, patient: Patient | None, check: DangerCheck, language: str) -> str:
    heard = [draft.words_in(language, patient, "sign.oxygen", spo2=check.oxygen)] if check.oxygen else []
    heard += [draft.words_in(language, patient, f"sign.{sign}") for sign in check.signs]
    return f" {draft.words_in(language, patient, 'check.or')} ".join(heard[:MOST_SIGNS_NAMED])


def confirmed(draft: Draft, readings: Answers) -> None:
    """YES is an emergency."""
    check, draft.home.memory.check = draft.home.memory.check, None
    assert check is not None
    said = readings.updated(Answers(danger=True if not check.is_named else None, signs=check.signs, spo2=check.oxygen))
    if patient := draft.home.patient(check.patient_id):
        answers.answer(draft, patient, Reply(said))
    elif draft.home.shared:
        shared_phone.ask_who(draft, "", confirmed=said)
    else:
        draft.say(None, *raise_unnamed(draft, rule_reasons(said, draft.protocol)), urgent=True)


def denied(draft: Draft, *, then_ask: bool) -> None:
    """NO is enough for words that were only worrying. After a named sign we ask more, as low oxygen muddles people."""
    home, check = draft.home, draft.home.memory.check
    assert check is not None
    home.memory.check, patient = None, home.patient(check.patient_id)
    lead = [draft.words(patient, "lead.thanks")]
    if check.due_at is None:
        draft.events += (
            [Note(patient.id, "Has now said that it is not an emergency", AlertKind.CLINICAL)] if patient else []
        )
    if DangerSign.SELF_HARM in check.signs:
        draft.item(AlertKind.HELP, patient, key=SELF_HARM)
        lead.append(draft.words(patient, "advice.crisis"))
    if not (check.oxygen or set(check.signs) - {DangerSign.SELF_HARM}):
        if not check.signs:
            draft.pass_to_staff(patient)
    elif not any(map(home.may_question, [patient] if patient else home.patients)):
        draft.pass_to_staff(patient, key=WORRYING if home.patients else None)
    else:
        finish_by = check.finish_by or draft.after(draft.protocol.minutes.check_worrying)
        home.memory.check, home.memory.talk = replace(check, denied=True, due_at=finish_by, finish_by=finish_by), None
        lead.append(draft.words(patient, "lead.to_be_sure"))
        if patient is None:
            _ask_who_said_no(draft, check)
        else:
            check_in = check_in_after_a_no(draft, patient)
            if then_ask:
                carry_on(draft, patient, check_in, *lead)
            return
    held = patient.memory.check_in if patient and not (check.is_named or patient.memory.awaiting) else None
    if then_ask and patient and held and held.advice_held and check.due_at and held.updated_at >= check.asked_at:
        close(draft, patient, held, *lead)
    elif then_ask:
        resuming.resume(draft, *lead)


def _ask_who_said_no(draft: Draft, check: DangerCheck) -> None:
    """The name does not place an earlier message, and a number that they have denied gives way to a fresh reading."""
    if (since := shared_phone.held_since(draft)) and since < check.asked_at:
        shared_phone.give_up_asking(draft)
    elif check.oxygen:
        shared_phone.release_held(draft)
    shared_phone.hold(draft, "")


def check_in_after_a_no(draft: Draft, patient: Patient) -> CheckIn:
    """Carry on with the one under way if a reading is still to come. Otherwise its answers are too old to reassure."""
    check, check_in = draft.home.memory.check, lifecycle.under_way(patient)
    assert check is not None
    if check_in is None or not (
        check_in.awaits_a_reading
        or check_in.started_at > check.asked_at
        or not (check_in.answers.spo2 or is_complete(check_in.answers))
    ):
        was_full = check_in is not None and check_in.full
        check_in = lifecycle.begin(draft, patient)
        check_in.full = was_full
    patient.memory.stop_correcting()
    return check_in


def page(draft: Draft, why: str, *, advise: bool = True) -> None:
    """Tell a clinician, at any hour. The check stays open, as it is still the last thing on the phone."""
    check = draft.home.memory.check
    if check is None or check.due_at is None:
        return
    patient = draft.home.patient(check.patient_id)
    draft.home.memory.check = None
    draft.doubt_green(patient)
    if check.signs or not (check.oxygen and patient):
        level = Level.EMERGENCY if check.is_named else Level.RED
        code = "+".join(["possible_emergency", *check.signs])
        reason = Reason(code, level, to_staff(f"possible_emergency.{why}", what=described_to_staff(check)))
        raise_clinical(draft, patient, (reason,), frozenset([code]))
        if check.is_named and advise:
            advice = emergency_advice(draft, patient, [sign.value for sign in check.signs])
            draft.say(patient, *advice, draft.words(patient, "advice.paged"), urgent=True)
    if check.oxygen and patient:
        answers.answer(draft, patient, Reply(Answers(spo2=check.oxygen)))
    elif not check.denied:
        draft.home.memory.check = replace(check, due_at=None, finish_by=None)


def described_to_staff(check: DangerCheck) -> str:
    heard = [SIGNS[sign].lower() for sign in check.signs] + [f"oxygen {check.oxygen}%"] * bool(check.oxygen)
    return ", ".join(heard) or to_staff("possible_emergency.worrying")

"""The turn that a saved form starts. It does what the same answers would by text, and shows what we would say."""

from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum

from bot.conversation import consent, english_line
from bot.conversation.check_in import answers, corrections, lifecycle, measuring_again
from bot.conversation.check_in.asking import carry_on
from bot.conversation.check_in.concerns import raise_clinical
from bot.conversation.check_in.questions import ASKED_BY, OXYGEN, Question, as_said
from bot.conversation.context import Context
from bot.conversation.draft import Draft
from bot.conversation.events import AlertKind, Note, PhoneFree, TurnResult
from bot.conversation.page import form, link, typed_words
from bot.conversation.page.entries import Entries
from bot.conversation.reader.reply import Reply
from bot.conversation.state import CheckIn, Household, OutOfTouch, Patient, Progress, Status
from bot.conversation.state.page import Saved
from bot.languages import ENGLISH, language_for, to_staff
from scoring.answers import Answers, DangerSign, Level
from scoring.rules import Reason, rule_reasons

FORMS_REMEMBERED = 10
# The page lays out the questions, and has its own way to change an answer or a refusal.
NOT_ADVICE = ("ask.", "lead.how_to_measure", "lead.how_to_change", "advice.declined")


class Notice(StrEnum):
    """Each is the key of what the page says."""

    SAVED = "page.saved"
    NOTHING = "page.nothing_saved"
    OVERTAKEN = "page.overtaken"


@dataclass(frozen=True, slots=True)
class Sent:
    """A form as it came back."""

    entries: Entries
    digest: str
    seen: str
    is_change: bool


@dataclass(frozen=True, slots=True)
class Outcome:
    turn: TurnResult
    notice: Notice
    advice: tuple[str, ...] = ()
    urgent: bool = False


class _PageDraft(Draft):
    """What it says is shown and not sent, so the last thing on the phone stays as it was."""

    def __init__(self, home: Household, now: datetime, context: Context) -> None:
        super().__init__(home, now, form.on_the_page(context))
        self.advice: list[str] = []
        self.urgent = False

    def words(self, patient: Patient | None, key: str, **values: object) -> str:
        return "" if key.startswith(NOT_ADVICE) else super().words(patient, key, **values)

    def say(self, patient: Patient | None, *parts: str, urgent: bool = False, **_: object) -> None:
        """One form may take several steps, and the last advice is the one that stands."""
        said = english_line.under_each(parts)
        self.advice = list(dict.fromkeys([*self.advice, *said])) if self.urgent and not urgent else said
        self.urgent = self.urgent or urgent


def save(home: Household, patient_id: int, sent: Sent, now: datetime, context: Context) -> Outcome:
    draft = _PageDraft(home, now, context)
    if sent.entries.consent:
        consent.invite_again(draft, [each for each in draft.home.declined if each.id == patient_id])
    was, patient = link.shown(home, patient_id), draft.home.patient(patient_id)
    assert was is not None
    assert patient is not None
    saved, latest = patient.memory.saved, patient.memory.check_in
    if saved and sent.digest in saved.forms:
        return Outcome(TurnResult(home, ()), Notice.SAVED, saved.advice, saved.urgent)
    if latest and (sent.is_change or lifecycle.under_way(patient)):  # It may have begun under another protocol.
        sent = replace(sent, entries=sent.entries.with_own_answers(latest.own_questions))
    is_overtaken = bool(latest and latest.assessment) and sent.seen != form.standing(patient)
    if sent.is_change and (corrected := corrections.correctable(draft, patient)) and not is_overtaken:
        _change(draft, patient, corrected, sent.entries.answers)
    elif latest and is_overtaken and patient.status is not Status.INVITED:
        _add_what_is_worse(draft, patient, latest, sent.entries)
    else:
        _enter(draft, patient, sent.entries)
    if sent.entries.faulty and not draft.urgent:
        draft.advice = []  # No reassurance until it is put right.
    typed_words.hear(draft, patient, sent.entries)
    if not (draft.events or sent.entries.as_typed):
        if is_overtaken and latest and latest.assessment:  # Only for its advice, as this draft is not kept.
            level = latest.assessment.level
            carry_on(draft, patient, latest, urgent_news=level is not None and level.urgent)
        notice = Notice.OVERTAKEN if is_overtaken else Notice.NOTHING
        return Outcome(TurnResult(home, ()), notice, tuple(draft.advice), draft.urgent)
    _leave_the_phone_as_it_was(draft, home, was, patient)
    forms = (*(saved.forms if saved else ()), sent.digest)[-FORMS_REMEMBERED:]
    patient.memory.saved = Saved(forms, tuple(draft.advice), draft.urgent)
    draft.events.insert(0, Note(patient.id, _for_the_history(draft, sent)))
    notice = Notice.OVERTAKEN if is_overtaken else Notice.SAVED
    return Outcome(draft.result(patient), notice, tuple(draft.advice), draft.urgent)


def _enter(draft: _PageDraft, patient: Patient, entries: Entries) -> None:
    given = as_said(entries.answers)
    if patient.status is Status.INVITED and entries.consent:
        consent.agree(draft, patient)
    elif patient.status is Status.INVITED and not urgent_reasons(given, patient, draft.context):
        if entries.consent is False:
            consent.decline(draft, patient)
            return
        if not (given.spo2 and patient.memory.check_in and patient.memory.check_in.awaits_a_reading):
            return  # The form is shown again as they filled it in, and asks for their consent.
    if measuring_again.is_being_asked(patient) and given.danger is False and len(given.given()) > 1:
        given = replace(given, danger=None)  # It is no news, and would begin another check-in.
    if not (given.given() or entries.skipped):
        return
    _hear_from(draft, patient, given)
    if given.given():
        answers.answer(draft, patient, Reply(given))
    elif not (lifecycle.under_way(patient) or measuring_again.is_being_asked(patient)):
        lifecycle.begin(draft, patient)
    _skip(draft, patient, entries.skipped)
    check_in = patient.memory.check_in
    assert check_in is not None
    asked = (ASKED_BY[name] for name in given.given() if name in ASKED_BY)
    check_in.last_answered = check_in.last_answered or next(asked, None) or next(iter(check_in.own_answered()), None)


def _skip(draft: Draft, patient: Patient, skipped: frozenset[Question]) -> None:
    check_in = patient.memory.check_in
    assert check_in is not None
    if not skipped:
        return
    if check_in.progress is Progress.FINISHED and not measuring_again.is_being_asked(patient):
        return
    # The oximeter's has effects of its own, so it is never only marked.
    first = Question.OXIMETER if Question.OXIMETER in skipped else min(skipped)
    check_in.skipped |= skipped - {first}
    answers.skip(draft, patient, first, no_device=False)


def _change(draft: Draft, patient: Patient, check_in: CheckIn, given: Answers) -> None:
    if given.given():
        _hear_from(draft, patient, given)
        check_in.choice = None if given.spo2 else check_in.choice
        answers.record(draft, patient, check_in, given, replaces=True)


def _add_what_is_worse(draft: Draft, patient: Patient, check_in: CheckIn, entries: Entries) -> None:
    """The form did not know of the latest answers: it is a colleague's, or was reached by Back.

    It joins their check-in, so that it cannot hide it. And the same reading twice is not taken for its repeat.
    """
    recorded = check_in.answers.given()
    news = {
        name: value
        for name, value in entries.answers.given().items()
        if value != recorded.get(name) and not (name in OXYGEN and value >= recorded.get(name, 101))
    }
    if news:
        given = as_said(Answers(**news))
        _hear_from(draft, patient, given)
        answers.record(draft, patient, check_in, given, replaces=False)


def _hear_from(draft: Draft, patient: Patient, given: Answers) -> None:
    patient.memory.stop_correcting()
    if given.spo2:
        patient.memory.unexplained_oxygen = False
    if patient.out_of_touch in (OutOfTouch.SILENT, OutOfTouch.UNDELIVERED):
        kind = AlertKind.SILENCE if patient.out_of_touch is OutOfTouch.SILENT else AlertKind.UNDELIVERED
        draft.events.append(Note(patient.id, "The patient has since replied", kind))
        patient.out_of_touch = None


def _leave_the_phone_as_it_was(draft: Draft, before: Household, was: Patient, patient: Patient) -> None:
    memory, focus = patient.memory, before.memory.focus
    if memory.awaiting is not None and memory.awaiting is was.memory.texted:
        draft.home.memory.focus = focus
        return
    memory.on_the_page = memory.awaiting is not None
    memory.note_question(draft.now, None)
    draft.home.memory.focus = None if focus == patient.id else focus
    if was.memory.texted is None:
        draft.events = [event for event in draft.events if not isinstance(event, PhoneFree)]
    elif was.memory.texted is not Question.CONSENT and patient.status is not Status.DECLINED:
        # It is still on the phone, and a late answer to it may be a danger sign.
        memory.lapsed = was.memory.texted
        memory.closes_at = None if memory.awaiting else draft.after(draft.protocol.minutes.silence)


def _for_the_history(draft: _PageDraft, sent: Sent) -> str:
    given = sent.entries.answers
    what = [_in_english(name, value) for name, value in given.given().items() if name != "own"]
    what += [own.in_words for own in given.own]
    what += [
        to_staff("check_in_page.skipped", question=each.replace("_", " ")) for each in sorted(sent.entries.skipped)
    ]
    if sent.entries.consent is not None:
        what.insert(0, _in_english("consent", sent.entries.consent))
    said = to_staff(f"check_in_page.{'changed' if sent.is_change else 'saved'}", answers=", ".join(what))
    return f"{said} {to_staff('check_in_page.shown', advice=' '.join(draft.advice))}" if draft.advice else said


def _in_english(name: str, value: object) -> str:
    shown = ("no", "yes")[value] if isinstance(value, bool) else " ".join(value) if isinstance(value, tuple) else value
    return f"{name} {shown}".replace("_", " ")


def urgent_reasons(given: Answers, patient: Patient | None, context: Context) -> list[Reason]:
    """The worst first. A low reading counts, since we may get no repeat."""
    usual_spo2 = patient.profile.usual_spo2 if patient else None
    reasons = rule_reasons(as_said(given), context.protocol, usual_spo2, repeat_overdue=True)
    return sorted((reason for reason in reasons if reason.level.urgent), key=lambda reason: -reason.level.rank)


def if_it_is_low(home: Household, patient: Patient, now: datetime, context: Context) -> list[str]:
    """For an oxygen that we could not use."""
    draft, limit = _PageDraft(home, now, context), context.protocol.spo2.emergency_limit(patient.profile.usual_spo2)
    return english_line.under_each([draft.words(patient, "advice.if_oxygen_is_low", limit=limit)])


def advice_for_anyone(given: Answers, language: str, context: Context) -> tuple[str, ...]:
    """For answers that could not be saved. It depends on them alone, so it shows nothing of any patient."""
    reasons = urgent_reasons(given, None, context)
    codes = [reason.code for reason in reasons if reason.level is Level.EMERGENCY]
    if not codes:
        return (context.words(language, "closed.ring_now"),) if reasons else ()
    languages = [language] if language_for(language).is_checked else [language, ENGLISH]
    crisis = [context.words(language, "advice.crisis")] if DangerSign.SELF_HARM in codes else []
    return (*(context.words(each, "advice.emergency") for each in languages), *crisis)


def page_for_unsaved(home: Household, patient_id: int, given: Answers, now: datetime, context: Context) -> TurnResult:
    """A danger that came by a link which has ended is put on no record, but a clinician hears of it."""
    draft = Draft(home, now, context)
    patient = next((each for each in (*draft.home.patients, *draft.home.declined) if each.id == patient_id), None)
    if reasons := urgent_reasons(given, patient, context):
        why = Reason("ended_link", Level.AMBER, to_staff("check_in_page.ended_link"))
        raise_clinical(draft, patient, (*reasons, why), frozenset(reason.code for reason in reasons))
        draft.doubt_green(patient)
    return draft.result()

"""The questions that the page shows for one patient. Working them out changes nothing."""

import hashlib
import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import datetime

from bot.conversation.check_in import corrections, lifecycle, measuring_again
from bot.conversation.check_in.order import needs_repeat, questions_ahead
from bot.conversation.check_in.questions import ASKED_BY, MEASUREMENTS, Question
from bot.conversation.context import Context
from bot.conversation.draft import Draft
from bot.conversation.page.entries import YES_OR_NO, own_field, skip_field
from bot.conversation.state import CheckIn, Household, Patient, Progress, Source, Status
from bot.languages import Medium, language_for
from scheduler.window import local_date
from scoring.answers import ANSWER_NAMES, SCALES, Answers
from scoring.triage import assess

_OPTION_NUMBER = re.compile(r"^\W*\d+[\s.):、-]*")


@dataclass(frozen=True, slots=True)
class Asked:
    """One question, as the page lays it out."""

    name: str
    title: str
    notes: tuple[str, ...] = ()
    bullets: tuple[str, ...] = ()
    options: tuple[tuple[str, str], ...] = ()
    """The value and the label of each."""
    boxes: tuple[tuple[str, str], ...] = ()
    """The name and the label of each number."""
    skip: str | None = None

    @property
    def fields(self) -> list[str]:
        return [name for name, _ in self.boxes] or [self.name]


@dataclass(frozen=True, slots=True)
class Form:
    questions: tuple[Asked, ...]
    seen: str
    """What `standing` was when it was shown."""
    is_change: bool = False


def on_the_page(context: Context) -> Context:
    return replace(context, medium=Medium.PAGE)


def standing(patient: Patient) -> str:
    """Differs once their check-in has been added to. Nothing of the answers can be worked out from it."""
    check_in = patient.memory.check_in
    facts = check_in and (check_in.number, check_in.updated_at, len(check_in.answers.given()), len(check_in.skipped))
    return hashlib.sha256(str(facts and [str(fact) for fact in facts]).encode()).hexdigest()[:12]


def is_done(patient: Patient, now: datetime) -> bool:
    """They have finished a check-in today, and we are waiting for nothing more."""
    check_in = patient.memory.check_in
    if check_in is None or patient.memory.awaiting or patient.status is Status.INVITED:
        return False
    is_todays = local_date(check_in.updated_at, patient.zone) == local_date(now, patient.zone)
    return is_todays and check_in.progress is Progress.FINISHED


def can_change(home: Household, patient: Patient, now: datetime, context: Context) -> bool:
    return corrections.correctable(Draft(Household(home.phone_id), now, context), patient) is not None


def next_step(home: Household, patient: Patient, now: datetime, context: Context) -> Form:
    """All that is known to be wanted. What depends on these answers comes in the step after."""
    draft, seen = _scratch(home, patient, now, context), standing(patient)
    [patient] = draft.home.patients
    if measuring_again.is_being_asked(patient) and (again := patient.memory.awaiting):
        return Form((_asked(draft, patient, again, f"ask.{again}_again"),), seen)
    check_in = lifecycle.under_way(patient)
    if check_in and needs_repeat(patient, check_in, draft.protocol):
        key = "ask.repeat_now" if check_in.is_emergency else "ask.repeat"
        return Form((_asked(draft, patient, Question.OXIMETER, key, boxes=("spo2_repeat",)),), seen)
    consent = [Question.CONSENT] if patient.status is Status.INVITED else []
    questions = _ahead(draft, patient, check_in) if check_in and not consent else []
    questions = questions or _ahead(draft, patient, lifecycle.begin(draft, patient, Source.QUESTIONS))
    return Form(tuple(_asked(draft, patient, question) for question in (*consent, *questions)), seen)


def opened(home: Household, patient: Patient, now: datetime, context: Context) -> Form:
    """Whatever step they left off at, they may have come back because they are worse."""
    form, draft = next_step(home, patient, now, context), _scratch(home, patient, now, context)
    names = {asked.name for asked in form.questions}
    if Question.CONSENT in names or not patient.memory.awaiting:
        return form
    wanted = [Question.DANGER] + [Question.OXIMETER] * (patient.profile.has_oximeter is True)
    added = (replace(_asked(draft, patient, each), skip=None) for each in wanted if each not in names)
    return replace(form, questions=(*added, *form.questions))


def to_change(home: Household, patient: Patient, now: datetime, context: Context) -> Form | None:
    """The questions of today's check-in, without their answers. None if there is nothing to change."""
    draft = _scratch(home, patient, now, context)
    check_in = corrections.correctable(draft, patient)
    if check_in is None:
        return None
    names = {*check_in.answers.given(), *(each.answer for each in check_in.skipped - {Question.EXERTION})}
    asked = []
    for question in dict.fromkeys(ASKED_BY[name] for name in ANSWER_NAMES if name in names and name in ASKED_BY):
        key = "ask.after_steps" if question is Question.EXERTION else None
        has_repeat = question is Question.OXIMETER and "spo2_repeat" in names
        boxes = ("spo2", "spo2_repeat", "pulse") if has_repeat else ()
        asked.append(replace(_asked(draft, patient, question, key, boxes=boxes), skip=None))
    asked += [_asked(draft, patient, question) for question in check_in.own_answered()]
    return Form(tuple(asked), standing(patient), is_change=True)


def with_boxes(
    form: Form | None, names: Collection[str], home: Household, patient: Patient, now: datetime, context: Context
) -> Form | None:
    """Also ask for these numbers. By themselves they are a change, so that they join the check-in that has ended."""
    draft = _scratch(home, patient, now, context)
    labels = {name: draft.words(patient, f"answer.{name}") for name in sorted(names)}
    added = tuple(Asked(name, label, boxes=((name, label),)) for name, label in labels.items())
    if form:
        return replace(form, questions=(*form.questions, *added))
    return Form(added, standing(patient), is_change=True) if added else None


def _scratch(home: Household, patient: Patient, now: datetime, context: Context) -> Draft:
    return Draft(replace(home, patients=(patient,), declined=()), now, on_the_page(context))


def _ahead(draft: Draft, patient: Patient, check_in: CheckIn) -> list[Question]:
    assessment = check_in.assessment or assess(patient.profile, Answers(), draft.protocol)
    return questions_ahead(patient, check_in, assessment, draft.protocol)


def _asked(
    draft: Draft, patient: Patient, question: Question, key: str | None = None, boxes: tuple[str, ...] = ()
) -> Asked:
    if own := patient.own_question(question):
        worded, values = draft.own_wording(patient, own), (option.text for option in own.options)
        return Asked(own_field(own.name), worded.ask, options=tuple(zip(values, worded.options, strict=True)))
    is_unknown = question is Question.OXIMETER and not patient.profile.has_oximeter
    key = key or ("ask.oximeter_unknown" if is_unknown else f"ask.{question}")
    # These words suit anyone, so everyone gets them and the page does not show who is usually confused.
    if f"usually_confused.{key}" in language_for(patient.language).wording:
        key = f"usually_confused.{key}"
    limit = draft.protocol.spo2.emergency_limit(patient.profile.usual_spo2)
    title, *lines = draft.words(patient, key, limit=limit).splitlines()
    if question in MEASUREMENTS:
        names = boxes or (("spo2", "pulse") if question is Question.OXIMETER else (question.answer,))
        if names == ("spo2", "pulse") and not patient.memory.has_measured:
            lines += draft.words(patient, "lead.how_to_measure").splitlines()
        labelled = tuple((name, draft.words(patient, f"answer.{name}")) for name in names)
        return Asked(question, title, tuple(lines), boxes=labelled, skip=skip_field(question))
    if scale := SCALES.get(question):
        notes, labels = lines[: -len(scale)], [_OPTION_NUMBER.sub("", line) for line in lines[-len(scale) :]]
        return Asked(question, title, tuple(notes), options=tuple(zip(scale, labels, strict=True)))
    options = tuple(zip(YES_OR_NO, draft.words(patient, f"buttons.{question}").split("|"), strict=True))
    bullets = tuple(line.lstrip("- ") for line in lines if line.startswith("-"))
    return Asked(question, title, tuple(line for line in lines if not line.startswith("-")), bullets, options)

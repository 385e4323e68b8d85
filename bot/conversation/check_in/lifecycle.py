"""A check-in from start to finish: taking answers in, and judging them after each one."""

from dataclasses import replace
from datetime import timedelta
from functools import partial

from bot.conversation.check_in import attention, concerns, emergency, own_questions
from bot.conversation.check_in.order import is_abnormal, needs_repeat, next_question, oxygen_alone
from bot.conversation.check_in.questions import Question, as_said
from bot.conversation.draft import Draft
from bot.conversation.events import Judged
from bot.conversation.state import CheckIn, Patient, Progress, Source, copied
from scoring.answers import RANGES, SCALES, Answers, Level, by_name, highest
from scoring.other_diagnosis import symptoms_after
from scoring.rules import VITALS, vital_level
from scoring.triage import Assessment, assess, is_complete

NOTHING = Answers()


def under_way(patient: Patient) -> CheckIn | None:
    """The check-in that the next answer belongs to: an open one, or an abandoned one that can still be resumed."""
    check_in = patient.memory.check_in
    if check_in is None or check_in.progress is Progress.FINISHED:
        return None
    resumable = patient.memory.awaiting not in (None, Question.CONSENT)
    return check_in if resumable or check_in.awaits_a_reading else None


def begin(draft: Draft, patient: Patient, source: Source | None = None) -> CheckIn:
    memory, last = patient.memory, patient.memory.check_in
    if last and last.progress is Progress.OPEN:
        last.progress = Progress.ABANDONED
        if last.assessment:
            draft.events.append(Judged(patient.id, last, NOTHING))
    if not patient.second:
        memory.emergency = emergency.earlier(patient, draft.now, draft.protocol)
    if source is Source.STAFF and (going_on := emergency.ongoing(patient, draft.now, draft.protocol)):
        # A low oxygen alone does not take the place of a danger sign.
        is_lesser = memory.emergency and going_on.assessment and oxygen_alone(going_on.assessment)
        memory.emergency = replace(
            memory.emergency if memory.emergency and is_lesser else going_on, updated_at=draft.now
        )
    if last:
        attention.remember(patient, last)
    since = draft.now - timedelta(days=draft.protocol.spo2.best_of_days)
    if last and (spo2 := max(last.answers.spo2 or 0, last.answers.spo2_repeat or 0)):
        memory.recent_spo2 += ((last.updated_at, spo2),)
    memory.recent_spo2 = tuple(reading for reading in memory.recent_spo2 if reading[0] >= since)
    memory.check_in = CheckIn(
        number=memory.last_number + 1,
        source=source or (Source.QUESTIONS if draft.home.may_question(patient) else Source.VOLUNTEERED),
        started_at=draft.now,
        updated_at=draft.now,
        full=not memory.short_next,
        follows_another=last is not None and draft.now - last.started_at < timedelta(hours=1),
        level_before=patient.last_level,
        # They are red until this check-in is over, and nobody who is red is asked to walk.
        skipped=frozenset([Question.EXERTION] if patient.last_level and patient.last_level.urgent else []),
        best_recent_spo2=max((spo2 for _, spo2 in memory.recent_spo2), default=None),
        had=symptoms_after(last.had, last.answers) if last else frozenset(),
        own_questions=draft.protocol.questions,
    )
    memory.short_next = False
    return memory.check_in


def add(draft: Draft, patient: Patient, check_in: CheckIn, given: Answers, *, correction: bool = False) -> None:
    """A correction replaces the earlier answer. Otherwise, of two answers to one question, the worse stands."""
    old, changes = check_in.answers, given.given()
    if given.signs:
        changes["signs"] = tuple(dict.fromkeys(old.signs + given.signs))
    if given.own:
        standing = (own for own in given.own if correction or own.level.rank >= old.own_rank(own.name))
        changes["own"] = by_name(*old.own, *standing)
    if not correction:
        if given.spo2 and old.spo2:
            if old.spo2 <= draft.protocol.spo2.repeat_limit(patient.profile.usual_spo2):
                changes["spo2_repeat"] = min(changes.pop("spo2"), given.spo2_repeat or 100, old.spo2_repeat or 100)
            else:
                changes["spo2"] = min(old.spo2, given.spo2)
        for name in changes.keys() & old.given().keys():
            if _severity(draft, old, name) > _severity(draft, given, name):
                del changes[name]
    check_in.answers = replace(old, **changes)
    check_in.progress, check_in.updated_at = Progress.OPEN, draft.now
    if given.spo2:
        patient.memory.has_measured = True
        if patient.profile.has_oximeter is None:
            patient.profile = replace(patient.profile, has_oximeter=True)


def _severity(draft: Draft, answers: Answers, name: str) -> int:
    if name in SCALES:
        return answers.rank(name)
    if name in VITALS:
        return vital_level(getattr(answers, name), getattr(draft.protocol, name)).rank
    return bool(name == "danger" and answers.danger)


def settle_pair(draft: Draft, patient: Patient, check_in: CheckIn) -> Answers:
    """Take the second of two unlabelled numbers as the oxygen, and return that reading."""
    pair, check_in.pair = check_in.pair, None
    assert pair is not None
    before = pair.before
    check_in.answers = replace(check_in.answers, spo2=before.spo2, spo2_repeat=before.spo2_repeat, pulse=before.pulse)
    reading = Answers(spo2=pair.second, pulse=pair.first)
    add(draft, patient, check_in, reading)
    return reading


def settle_choice(draft: Draft, patient: Patient, check_in: CheckIn) -> Answers:
    """Take the worst of the things that a message could have meant, and return it."""
    choice, check_in.choice = check_in.choice, None
    assert choice is not None

    def seriousness(option: Answers) -> tuple[int, int, int]:
        answers = check_in.answers.updated(option)
        level = assess(patient.profile, answers, draft.protocol, had=check_in.had).level
        lowest = (answers.resting_spo2 or 0) + (answers.spo2_after_steps or 0)
        return level.rank if level else 0, -lowest, -(answers.spo2_repeat or 0)

    worst = max(choice.options, key=seriousness)
    add(draft, patient, check_in, worst, correction=choice.replaces)
    return as_said(worst)


def abandon(draft: Draft, patient: Patient, check_in: CheckIn) -> bool:
    """Judge it on what it has. True if that makes it newly red."""
    check_in.progress = Progress.ABANDONED
    if check_in.assessment is None:
        return False
    check_in.spo2_missed = check_in.source is Source.QUESTIONS
    return judge(draft, patient, check_in)


def question_due(draft: Draft, patient: Patient, check_in: CheckIn) -> Question | None:
    assessment = check_in.assessment or assess(patient.profile, NOTHING, draft.protocol)
    return next_question(patient, check_in, assessment, draft.protocol)


def judge(draft: Draft, patient: Patient, check_in: CheckIn, given: Answers = NOTHING) -> bool:
    """Assess the answers so far, finish if nothing is left to ask, and tell staff. True if it is newly red or worse."""
    # Staff may enter only an answer or two, which ends the check-in without showing how the patient is.
    scant = check_in.source is Source.STAFF and not is_complete(check_in.answers)
    not_asked_to_measure = scant and patient.profile.has_oximeter
    assessed = partial(
        assess,
        replace(patient.profile, has_oximeter=None) if not_asked_to_measure else patient.profile,
        check_in.answers,
        draft.protocol,
        spo2_missed=check_in.spo2_missed,
        repeat_overdue=check_in.repeat_overdue,
        best_recent_spo2=check_in.best_recent_spo2,
        had=check_in.had,
    )
    assessment = assessed()
    is_emergency = assessment.level is Level.EMERGENCY
    if is_emergency:
        check_in.pair = None
    waiting = needs_repeat(patient, check_in, draft.protocol) and not is_emergency
    check_in.repeat_by = (check_in.repeat_by or draft.context.repeat_by(draft.now)) if waiting else None

    if next_question(patient, check_in, assessment, draft.protocol) is None:
        check_in.progress = Progress.FINISHED
    whole = check_in.progress is Progress.FINISHED and not is_emergency and check_in.source is not Source.VOLUNTEERED
    whole = whole and not patient.memory.unexplained_oxygen and not check_in.overtaken
    whole = whole and not (check_in.source is Source.STAFF and own_questions.leaves_one_open(patient, check_in))
    if whole and not (scant and check_in.answers.given().keys() <= RANGES.keys()):  # Numbers alone give no RECAP-GP.
        assessment = assessed(finished=True)
    whole = whole and not scant
    if whole:
        concerns.forget_cleared(patient, assessment)
    patient.memory.short_next = whole and not is_abnormal(check_in, assessment)
    check_in.assessment = assessment
    show_level(patient, check_in, assessment, whole)
    draft.events.append(Judged(patient.id, copied(check_in), given))
    urgent_news = concerns.tell_staff(draft, patient, check_in, assessment, given)
    _settle_doubts(draft, patient, check_in, given)
    return urgent_news


def _settle_doubts(draft: Draft, patient: Patient, check_in: CheckIn, given: Answers) -> None:
    """A proper answer settles one that we could not read, and a short check-in settles a NO to the danger check."""
    unsettled, check = patient.memory.unsettled, draft.home.memory.check
    if unsettled and (check_in.is_emergency or unsettled[0].is_answered_by(given)):
        patient.memory.unsettled = None
    if check and (check.patient_id == patient.id or not draft.home.shared):
        answered = check.denied and given.given() and is_complete(check_in.answers) and not check_in.awaits_a_reading
        if answered or (check_in.is_emergency and patient.alert):
            draft.drop_danger_check()


def show_level(patient: Patient, check_in: CheckIn, assessment: Assessment, whole: bool) -> None:
    """Only a whole check-in can show that a patient is better than they were."""
    before = None if check_in.level_before is Level.GREEN else check_in.level_before
    patient.level = assessment.level if whole and assessment.level else highest(assessment.level, before)
    if whole and patient.level:
        check_in.level_before = patient.level  # A correction may open it again.
    patient.last_level = patient.level or check_in.level_before
    if patient.out_of_touch and patient.level is Level.GREEN:
        patient.level = None

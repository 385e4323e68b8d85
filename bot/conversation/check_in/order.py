"""Which question comes next."""

from collections.abc import Iterator
from dataclasses import replace

from bot.conversation.check_in import own_questions
from bot.conversation.check_in.questions import Question
from bot.conversation.state import CheckIn, Patient, Source, copied
from scoring.answers import Level
from scoring.protocol import Protocol
from scoring.triage import SCORE_AMBER, SCORE_RED, Assessment

# These reasons say who the patient is, or what they did not tell us, rather than how they are today.
NOT_FROM_AN_ANSWER = frozenset({SCORE_AMBER, SCORE_RED, "no_reading", "pregnant", "home_oxygen"})


def next_question(patient: Patient, check_in: CheckIn, assessment: Assessment, protocol: Protocol) -> Question | None:
    if check_in.choice:
        return Question.OXIMETER
    if assessment.level is Level.EMERGENCY:
        return Question.OXIMETER if oxygen_alone(assessment) and needs_repeat(patient, check_in, protocol) else None
    if check_in.pair or needs_repeat(patient, check_in, protocol):
        return Question.OXIMETER
    if check_in.source is not Source.QUESTIONS:
        return None
    for question in _wanted(patient, check_in, assessment, protocol):
        if question not in check_in.skipped and not check_in.has_answered(question):
            return question
    return None


def questions_ahead(patient: Patient, check_in: CheckIn, assessment: Assessment, protocol: Protocol) -> list[Question]:
    """The next question, and those that follow it if all is well, for asking several at once."""
    ahead: list[Question] = []
    check_in = copied(check_in)
    while question := next_question(patient, check_in, assessment, protocol):
        # Nobody is asked to walk until we have all their other answers.
        if question in ahead or (ahead and question is Question.EXERTION):
            break
        ahead.append(question)
        check_in.skipped |= {question}
        if question is Question.OXIMETER:
            check_in.answers = replace(check_in.answers, spo2=100)
    return ahead


def needs_repeat(patient: Patient, check_in: CheckIn, protocol: Protocol) -> bool:
    answers = check_in.answers
    low = answers.spo2 is not None and answers.spo2 <= protocol.spo2.repeat_limit(patient.profile.usual_spo2)
    return low and answers.spo2_repeat is None and not check_in.repeat_overdue


def oxygen_alone(assessment: Assessment) -> bool:
    """The resting reading is the only thing that makes this an emergency."""
    return [reason.code for reason in assessment.reasons if reason.level is Level.EMERGENCY] == ["spo2:emergency"]


def is_abnormal(check_in: CheckIn, assessment: Assessment) -> bool:
    return check_in.answers.has_symptom or any(reason.code not in NOT_FROM_AN_ANSWER for reason in assessment.reasons)


def _wanted(patient: Patient, check_in: CheckIn, assessment: Assessment, protocol: Protocol) -> Iterator[Question]:
    answers = check_in.answers
    breathless = answers.rank("breathlessness") > 0
    yield Question.DANGER
    if patient.profile.has_oximeter is not False:
        yield Question.OXIMETER
    yield Question.BREATHLESSNESS
    yield Question.FATIGUE
    if breathless:
        yield Question.TREND
    full = check_in.full or is_abnormal(check_in, assessment)
    if full or answers.spo2 is None:
        yield Question.FEVER
    if not full:
        yield from own_questions.wanted(patient, check_in, is_full=False)
        return
    if answers.rank("fever"):
        yield Question.TEMPERATURE
    yield Question.ACHES
    yield Question.ALERTNESS
    if breathless:
        yield Question.BREATHING_RATE
    yield from own_questions.wanted(patient, check_in, is_full=True)
    only_the_score = all(reason.code == SCORE_AMBER for reason in assessment.reasons)
    can_walk = not (breathless or answers.rank("fatigue") or patient.plan.cannot_walk)
    if can_walk and only_the_score and (answers.resting_spo2 or 0) >= protocol.spo2.steps_from:
        yield Question.EXERTION

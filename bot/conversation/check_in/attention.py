"""Who must do what about each finding: the table in docs/clinical-rules.md. It changes no level."""

from datetime import date, timedelta
from enum import IntEnum

from bot.conversation.check_in import expected, own_questions, reviewed
from bot.conversation.draft import Draft
from bot.conversation.state import CheckIn, Patient
from scheduler.window import local_date
from scoring.answers import Fatigue, Level
from scoring.other_diagnosis import NEWLY_TIRED
from scoring.recap import Model
from scoring.rules import Reason
from scoring.triage import SCORE_AMBER, SCORE_RED, Assessment

# No rule fires for it, so it leaves the level as it is.
TOO_TIRED = Reason("too_tired", Level.AMBER, "Newly too tired for usual things, with no oxygen reading")
FIRST_LOW, NO_READING = "spo2:low", "no_reading"


class Need(IntEnum):
    ROUND = 0
    MEASURE_AGAIN = 1
    """It is in the round until we know whether the number stands."""
    TASK = 2
    PAGE = 3


def needs(draft: Draft, patient: Patient, check_in: CheckIn, assessment: Assessment) -> dict[Reason, Need]:
    """For each finding so far. A later answer may raise any of them."""
    findings = list(assessment.reasons)
    is_newly_tired = check_in.answers.fatigue is Fatigue.TOO_TIRED and not patient.memory.was_tired
    if is_newly_tired and assessment.lacks_spo2 and all(finding.code != NEWLY_TIRED for finding in findings):
        findings.append(TOO_TIRED)
    excused = expected.covered(draft, patient, check_in, assessment) if findings else frozenset()
    return {finding: _need(finding, draft, patient, check_in, assessment, excused) for finding in findings}


def _need(
    finding: Reason, draft: Draft, patient: Patient, check_in: CheckIn, assessment: Assessment, excused: frozenset[str]
) -> Need:
    memory, answers, code = patient.memory, check_in.answers, finding.code
    last_seen = dict(memory.last_seen).get(code)
    days_ago = _day(patient, check_in) - last_seen if last_seen else None
    second_day, seen_today = bool(days_ago), days_ago == timedelta(0)
    first_time = code not in memory.tasked_once
    low_oxygen = draft.protocol.spo2.repeat_limit(patient.profile.usual_spo2)

    def task_if(condition: bool) -> Need:
        return Need.TASK if condition else Need.ROUND

    match code:
        case _ if finding.level is Level.EMERGENCY:
            return Need.PAGE
        case _ if code in excused:
            return Need.ROUND
        case "score:red" if reviewed.covers(draft, patient, answers, {r.code for r in assessment.reasons} - excused):
            return Need.ROUND
        case "score:red" if assessment.model is Model.GP and not answers.has_symptom:
            return task_if(first_time)
        case _ if finding.level is Level.RED:
            return Need.PAGE
        case "score:amber":
            return task_if(first_time and assessment.model in memory.green_models)
        case "worse":  # Than yesterday, so each day's is new.
            return task_if(not seen_today)
        case "spo2_trend" | "pulse:amber" | "breathing_rate:amber" | "temperature:amber":
            if second_day:
                return Need.TASK
            return Need.ROUND if seen_today and code in memory.heard else Need.MEASURE_AGAIN
        case "spo2:low":
            return task_if(second_day and answers.spo2_repeat is not None)
        case "steps:amber":
            return task_if(second_day or (answers.spo2_after_steps or 0) <= low_oxygen)
        case "no_reading":
            return task_if(days_ago == timedelta(days=1))
        case "pregnant" | "home_oxygen" | "still_tired":
            return Need.ROUND
        case "too_tired":
            return Need.TASK
        case _:  # Breathless on small effort, rigors, and the service's own questions.
            return task_if(code not in memory.heard)


def remember(patient: Patient, last: CheckIn) -> None:
    """Keep what the table needs of a check-in that is over. What was corrected in it leaves no trace."""
    memory, assessment = patient.memory, last.assessment
    if assessment is None:
        return
    codes = {FIRST_LOW if reason.topic == "spo2" else reason.code for reason in assessment.reasons}
    seen = dict(memory.last_seen) | dict.fromkeys(sorted(codes), _day(patient, last))
    if last.answers.spo2:
        seen.pop(NO_READING, None)
    memory.last_seen = tuple(seen.items())
    own_questions.remember(patient, last)
    if last.answers.fatigue:
        memory.was_tired = last.answers.fatigue is not Fatigue.NONE
    if assessment.model and codes & {SCORE_AMBER, SCORE_RED}:
        memory.green_models -= {assessment.model}
    elif assessment.model:
        memory.green_models |= {assessment.model}


def _day(patient: Patient, check_in: CheckIn) -> date:
    return local_date(check_in.started_at, patient.zone)

"""The words of the letter for the GP. They never say "today" or "recovered", and they say what is not known."""

from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import datetime
from zoneinfo import ZoneInfo

from bot.conversation.state import OutOfTouch, Progress
from bot.services.alerts.round import SEEN
from bot.services.records.letters.clinical_events import Event
from bot.services.records.letters.course import Course, resting_spo2
from bot.services.records.letters.follow_up import FIELDS
from bot.services.records.letters.letter import Letter, LetterLine, LetterSection
from bot.services.records.letters.outcome import Ending
from bot.store.sql import Record
from bot.web.console import wording as words
from bot.web.context import service
from scheduler.window import local_date

MOST_ALERTS, MOST_REASONS = 5, 3
NOT_RECORDED = "Not recorded"
FOOTNOTE = (
    "Answers and readings come from the patient or their carer, at home. Oximeters can read high on darker skin. "
    "Levels are our automatic triage: green, amber, red, then emergency. A RECAP risk is that of admission. "
    "This service holds no test results, and no list of medicines or allergies. Confidential."
)
LEFT_OUT = "A reading that the sender said was somebody else's is left out."
LOST_TOUCH = {
    OutOfTouch.OPTED_OUT: "Our texts had been stopped by an opt-out from their phone.",
    OutOfTouch.SILENT: "We had lost touch: they were not answering.",
    OutOfTouch.UNDELIVERED: "We had lost touch: our texts were not reaching them.",
}

Lines = Iterable[tuple[str, str | None]]
"""Labels and their texts. A line with no text is left out."""


def worded(course: Course) -> Letter:
    patient, settings = course.patient, service().settings
    sections: dict[str, Lines] = {
        "Patient and GP": _who(patient),
        "Discharge details": _outcome(course),
        "Plan and requested actions": _follow_up(course.follow_up),
        "Clinical summary": _summary(course),
        "Alerts, and what came of them": _alerts(course),
        "Care plan and risk factors": _care_plan(patient),
    }
    sender = [settings.recap_service_name or "RECAP Monitor", patient.site]
    return Letter(
        title=f"Discharge letter: {words.what_is_monitored(patient)}",
        subject=f"{patient.name}, born {words.date(patient.date_of_birth)}",
        sender=", ".join(filter(None, sender))
        + (f". Telephone {settings.recap_ward_number}" if settings.recap_ward_number else ""),
        sections=[
            LetterSection(heading=heading, lines=[LetterLine(label=label, text=text) for label, text in lines if text])
            for heading, lines in sections.items()
        ],
        footnote=FOOTNOTE,
    )


def _day(patient: Record, at: datetime) -> str:
    return words.date(local_date(at, ZoneInfo(patient.timezone)))


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def _sentences(*said: object) -> str:
    return " ".join(each for each in said if each and isinstance(each, str))


def _who(patient: Record) -> Lines:
    yield "Patient", f"{patient.name}, {patient.sex}, born {words.date(patient.date_of_birth)}"
    yield "NHS number", words.nhs_number(patient.nhs_number) if patient.nhs_number else NOT_RECORDED
    yield "Address", patient.address and ", ".join(patient.address.splitlines())
    language = words.language_name(patient.language) + (", needs an interpreter" if patient.interpreter else "")
    yield "Phone", f"{words.phone(patient.phone)} ({language})"
    yield "GP", patient.gp or NOT_RECORDED


def _outcome(course: Course) -> Lines:
    patient, outcome = course.patient, course.outcome
    left = course.account.left_at and _day(patient, course.account.left_at)
    yield "Outcome", _sentences(_ending(course), *_doubts(course))
    yield "Since leaving the ward", _since_leaving(course)
    # An onset that was not given is stored as the day of enrolment.
    is_assumed = words.date(patient.onset_date) == _day(patient, patient.enrolled_at)
    yield "Symptoms began", words.date(patient.onset_date) + (" or earlier" if is_assumed else "")
    yield "On our ward", f"From {_day(patient, patient.enrolled_at)}" + (f" to {left}" if left else "")
    admissions = " and ".join(map(words.date, course.account.admissions))
    said = _sentences(
        admissions and f"Admitted on {admissions}.",
        outcome.may_be_in_hospital and "Sent to hospital, and we do not know whether they were admitted that time.",
    )
    yield (
        "Hospital",
        said or ("Not admitted within 28 days of onset" if patient.admitted is False else "No admission recorded"),
    )


def _ending(course: Course) -> str:
    patient, outcome = course.patient, course.outcome
    if outcome.ending is Ending.NOT_YET:
        return "Still on the ward."
    left, last_day = _day(patient, patient.left_at), words.date(patient.last_day)
    match outcome.ending:
        case Ending.DIED:
            return f"Died on {words.date(patient.died_on)}."
        case Ending.ADMITTED:
            return "Admitted to hospital, so monitoring stopped. We have no record that they have come home."
        case Ending.DECLINED:
            return f"Declined monitoring on {left}."
        case Ending.WRONG_NUMBER:
            return f"Monitoring stopped on {left}, when we were told that the phone number above is not theirs."
        case Ending.WINDOW_ENDED:
            return f"The monitoring period ended on {last_day}, and they were discharged automatically."
    after = f", after the monitoring period ended on {last_day}" if patient.left_at >= patient.ends_at else ""
    return f"Discharged by {outcome.discharged_by} on {left}{after}."


def _doubts(course: Course) -> Iterator[str]:
    """Why leaving the ward must not be read as getting better."""
    patient, ending = course.patient, course.outcome.ending
    if course.outcome.never_agreed and ending not in (Ending.DECLINED, Ending.WRONG_NUMBER):
        yield "They never agreed to be monitored."
    if ending in (Ending.NOT_YET, Ending.DIED, Ending.ADMITTED):
        return
    lost = LOST_TOUCH.get(patient.out_of_touch)
    if lost and not (course.outcome.never_agreed and patient.out_of_touch == OutOfTouch.SILENT):
        yield lost
    before, since = course.account.before_leaving, course.account.since_leaving
    if since:
        level = before[-1].level if before else None
        yield f"Their last check-in before that was {level}." if level else "We did not know how they were then."
        return
    if not before:
        yield "We have no check-in, so we do not know how they are."
        return
    last, zone = before[-1], ZoneInfo(patient.timezone)
    if lost or (local_date(patient.left_at, zone) - local_date(last.updated_at, zone)).days > 1:
        yield f"We do not know how they have been since {_day(patient, last.updated_at)}."
    if last.level != "green":
        yield (
            f"Their last check-in was {last.level}."
            if last.level
            else "Their last check-in was too incomplete to judge."
        )


def _since_leaving(course: Course) -> str | None:
    gravest = course.account.gravest_since_leaving
    if gravest is None:
        return None
    found = "; ".join(reason["text"] for reason in gravest.reasons)
    return _sentences(
        f"A check-in came on {_day(course.patient, gravest.updated_at)}.",
        gravest.level and f"{words.LEVELS[gravest.level]}{f': {found}' if found else ''}.",
        any(not event.outcomes for event in course.events) and "An alert is still open.",
    )


def _when(course: Course, at: datetime) -> str:
    return _day(course.patient, at) + (", after leaving" if course.account.had_left(at) else "")


def _follow_up(written: Record | None) -> Lines:
    if written is None:
        yield FIELDS["gp_actions"], "Not yet written by a clinician"
        return
    yield from ((label, getattr(written, name)) for name, label in FIELDS.items())
    yield "Completed by", f"{written.author}, {words.date(local_date(written.at, service().context.zone))}"


def _summary(course: Course) -> Lines:
    patient, check_ins = course.patient, course.check_ins
    unfinished = sum(row.progress != Progress.FINISHED for row in check_ins)
    yield (
        "Check-ins",
        _sentences(
            f"{len(check_ins)} answered{f' ({unfinished} only in part)' if unfinished else ''},",
            f"{course.missed} missed{f' ({course.undelivered} never reached them)' if course.undelivered else ''}.",
            f"We had answers on {course.days_answered} of {_count(course.days, 'day')}.",
            course.amended and f"Staff corrected or withdrew {course.amended}, and only what stands is given here.",
            bool(course.account.findings.disowned) and LEFT_OUT,
        ),
    )
    level, at = course.highest or (None, None)
    yield "Highest level", f"{words.LEVELS[level]}, first on {_when(course, at)}" if level and at else "Not known"
    if course.lowest_spo2 and course.last_spo2:
        yield "Lowest SpO2 at rest", _spo2(patient, course.lowest_spo2)
        yield "Last SpO2 at rest", _spo2(patient, course.last_spo2)
    else:
        yield "SpO2 at rest", "No reading was given"
    if walked := [row for row in check_ins if "spo2_after_steps" in row.answers]:
        lowest = min(walked, key=lambda row: row.answers["spo2_after_steps"])
        after = lowest.answers["spo2_after_steps"]
        if course.lowest_spo2 is None or after < resting_spo2(course.lowest_spo2):
            yield "Lowest SpO2 after steps", f"{after}% on {_day(patient, lowest.updated_at)}"
    for last in check_ins[-1:]:
        state = words.LEVELS[last.level] if last.level else "Level not known"
        said = [
            f"{_when(course, last.updated_at)}{'' if last.progress == Progress.FINISHED else ', unfinished'}",
            state,
        ]
        said += [words.answer(name, last.answers[name]) for name in words.MEASURES if name in last.answers]
        yield "Last check-in", ". ".join(said + words.symptoms(last.answers)) + "."


def _spo2(patient: Record, check_in: Record) -> str:
    first, repeat = check_in.answers["spo2"], check_in.answers.get("spo2_repeat")
    both = f" ({first}%, then {repeat}% on the repeat)" if repeat and repeat != first else ""
    return f"{resting_spo2(check_in)}% on {_day(patient, check_in.updated_at)}{both}"


def _alerts(course: Course) -> Lines:
    """The gravest, in order of time. The rest are counted."""
    events = course.events
    if not events:
        yield "Clinical alerts", "None recorded for this patient"
    ranked = sorted(events, key=lambda event: (not event.must_be_told, -event.level.rank if event.level else 1))
    shown = max(MOST_ALERTS, sum(event.must_be_told for event in events))
    for event in sorted(ranked[:shown], key=events.index):
        yield _when(course, event.at), f"{_raised_for(event)}. Outcome: {_came_of(event)}."
    if rest := Counter((event.level or "no level", _came_of(event)) for event in ranked[shown:]):
        counts = (f"{count} {level} ({came_of})" for (level, came_of), count in rest.items())
        yield _count(rest.total(), "other"), ", ".join(counts)


def _raised_for(event: Event) -> str:
    if event.was_mistaken:
        return "Raised by an entry that was later corrected or withdrawn"
    told = {"urgent": "Asked for urgent help", "self_harm": "May have written of self-harm"}
    said = [reason.text if event.level else told.get(reason.code, reason.text) for reason in event.reasons]
    if said[MOST_REASONS:] and event.level:
        kept = max(MOST_REASONS, sum(reason.level.urgent for reason in event.reasons))
        said = said[:kept] + [f"and {len(said) - kept} more"] * (len(said) > kept)
    return (f"{words.LEVELS[event.level]}: " if event.level else "") + ("; ".join(said) or "Followed up by our team")


def _came_of(event: Event) -> str:
    plainer = {SEEN: "looked over by staff", "other": "dealt with by staff"}
    return " and ".join(plainer.get(each) or words.OUTCOMES[each].lower() for each in event.outcomes) or "still open"


def _care_plan(patient: Record) -> Lines:
    reason = f" ({patient.usual_spo2_reason})" if patient.usual_spo2_reason else ""
    guarded = {
        "not_for_admission": "Not for admission",
        "usual_spo2": f"Usual SpO2 {patient.usual_spo2}%{reason}",
        "usually_confused": "Usually confused",
    }
    facts = guarded | {"cannot_walk": "Cannot walk", "fluid_limit": "Fluid limit"}
    in_force = [said for name, said in facts.items() if getattr(patient, name) and name not in patient.unconfirmed]
    has_more = patient.plan or patient.unconfirmed
    yield "Care plan", "; ".join(in_force) or (None if has_more else "None recorded")
    yield "Not confirmed by a clinician", "; ".join(guarded[name] for name in patient.unconfirmed)
    yield "Advice in an emergency", patient.own_advice
    yield "Notes on the plan", patient.plan
    risks = {
        "pregnant": "Pregnant",
        "home_oxygen": "Home oxygen",
        "hypertension": "Hypertension",
        "shielding": "Shielding",
    }
    known = [said for name, said in risks.items() if getattr(patient, name)] + [patient.risk_factors]
    yield "Risk factors", "; ".join(filter(None, known)) or "None recorded"

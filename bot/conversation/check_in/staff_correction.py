"""Staff put right a check-in that is on record, and all that was worked out from it follows."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import accumulate

from bot.conversation.check_in import attention, concerns, lifecycle, staff_entry
from bot.conversation.check_in.attention import Need
from bot.conversation.check_in.questions import Question
from bot.conversation.draft import Draft
from bot.conversation.events import Judged
from bot.conversation.state import CheckIn, Patient, Progress, Source, Status
from scheduler.window import last_prompt, local_date
from scoring.answers import RANGES, SCALES, Answers, Diagnosis, Level, highest
from scoring.other_diagnosis import symptoms_after
from scoring.rules import Reason
from scoring.triage import SCORE_AMBER, is_complete


def correct(draft: Draft, patient: Patient, record: Sequence[CheckIn], wrong: CheckIn, answers: Answers) -> None:
    """`record` is every check-in of the stay, oldest first, and `wrong` is one of them. No answers withdraws it.

    The stay is gone through again, since a level carries over an unfinished check-in, and a reading is set against
    those before it.
    """
    current, was_green = patient.memory.check_in, patient.level is Level.GREEN
    asking, old_reasons = staff_entry.open_question(patient), reasons_of(wrong)
    bests = [_best_before(draft, record, check_in) for check_in in record]
    old_hads = _symptoms_before(record)
    had_no_task = _only_in_round(wrong)
    _forget(patient, wrong, answers)
    _rewrite(wrong, answers, is_being_asked=wrong is current and asking is not None)

    patient.level = patient.last_level = None
    found: list[tuple[CheckIn, list[Reason]]] = []
    for check_in, old_best, old_had, had in zip(record, bests, old_hads, _symptoms_before(record), strict=True):
        check_in.level_before, check_in.had = patient.last_level, had
        check_in.best_recent_spo2 = _best_before(draft, record, check_in)
        new_differs = had != old_had and patient.profile.diagnosis is Diagnosis.OTHER
        if check_in.answers.given() and (check_in is wrong or new_differs or _trend_differs(draft, check_in, old_best)):
            before = old_reasons if check_in is wrong else reasons_of(check_in)
            _judge_again(draft, patient, check_in, before)
            found.append((check_in, [reason for reason in reasons_of(check_in) if reason not in before]))
        elif check_in.assessment:
            _show_level(patient, check_in)
    if current:
        _raise_by_others(patient, current, [each for each in record if each.number > current.number])
    for check_in, news in found:
        if check_in is not current or patient.status is Status.DIED:
            _tell_staff(draft, patient, record, check_in, news)

    standing = [check_in for check_in in record if check_in.assessment]
    cleared = {reason.code for reason in old_reasons} - {reason.code for reason in reasons_of(wrong)}
    patient.memory.heard -= cleared - {SCORE_AMBER, *(r.code for each in standing[-1:] for r in reasons_of(each))}
    _forget_findings(patient, record, wrong, cleared)
    patient.memory.tasked_once -= cleared - had_no_task
    if current:
        patient.memory.recent_spo2 = _recent_spo2(draft, record, current)
    if not was_green and standing and _is_out_of_date(draft, patient, standing[-1]):
        draft.doubt_green(patient)
    if wrong is current:
        staff_entry.keep_question_true(draft, patient, wrong, asking)


def reasons_of(check_in: CheckIn) -> tuple[Reason, ...]:
    return check_in.assessment.reasons if check_in.assessment else ()


def _forget(patient: Patient, wrong: CheckIn, answers: Answers) -> None:
    """A red that rested on a mistake says nothing about how ill the patient may safely be."""
    memory, old = patient.memory, wrong.answers.given()
    mistakes = [(name, value) for name, value in old.items() if getattr(answers, name) != value]

    def is_sound(seen: Answers) -> bool:
        return all(getattr(seen, name) != value for name, value in mistakes)

    memory.short_next &= bool(answers.given())
    memory.reviewed = tuple(red for red in memory.reviewed if is_sound(red.answers))
    if memory.score_red and not is_sound(memory.score_red.answers):
        memory.score_red = None
    if marked := memory.expected:
        # Every entry has its answers of "no" and "none", and those excuse nothing.
        baseline = (
            each for each in mistakes if each[0] in RANGES or (each[0] in SCALES and marked.first.rank(each[0]))
        )
        if any(getattr(marked.first, name) == value for name, value in baseline):
            memory.expected = None
    if memory.emergency and memory.emergency.number == wrong.number:
        memory.emergency = None


def _only_in_round(check_in: CheckIn) -> set[str]:
    """Its findings that are known to have been nobody's task."""
    codes = (reason.code for reason in reasons_of(check_in))
    raised = concerns.was_raised
    return {code for code in codes if raised(check_in, code, Need.ROUND) and not raised(check_in, code, Need.TASK)}


def _forget_findings(patient: Patient, record: Sequence[CheckIn], wrong: CheckIn, cleared: set[str]) -> None:
    """What is no longer found is not measured again, and does not count as a first day or a crossing."""
    memory = patient.memory
    if memory.recheck and memory.recheck.check_in == wrong.number:
        left = tuple(reason for reason in memory.recheck.reasons if reason.code not in cleared)
        memory.recheck = replace(memory.recheck, reasons=left) if left else None
    if wrong is not memory.check_in:
        memory.last_seen, memory.own_settled, memory.green_models, memory.was_tired = (), (), frozenset(), False
        for check_in in record:
            if check_in is not memory.check_in:
                attention.remember(patient, check_in)


def _rewrite(check_in: CheckIn, answers: Answers, *, is_being_asked: bool) -> None:
    is_ours = check_in.source is Source.QUESTIONS
    # It stays finished, whatever the new answers would have made us ask.
    stays_finished = check_in.progress is Progress.FINISHED and is_complete(answers)
    if stays_finished:
        check_in.skipped = frozenset(Question)
    can_finish = answers.given() and (stays_finished or not is_ours)
    check_in.progress = Progress.OPEN if can_finish or is_being_asked else Progress.ABANDONED
    check_in.spo2_missed = is_ours and (check_in.spo2_missed or not is_being_asked)
    check_in.answers, check_in.pair, check_in.choice = answers, None, None
    if not answers.given():
        check_in.assessment = check_in.repeat_by = check_in.last_answered = None
        check_in.raised = frozenset()


def _symptoms_before(record: Sequence[CheckIn]) -> list[frozenset[str]]:
    """For each check-in."""
    earlier = (check_in.answers for check_in in record[:-1])
    return list(accumulate(earlier, symptoms_after, initial=frozenset[str]()))


def _best_before(draft: Draft, record: Sequence[CheckIn], check_in: CheckIn) -> int | None:
    return max((spo2 for _, spo2 in _recent_spo2(draft, record, check_in)), default=None)


def _recent_spo2(draft: Draft, record: Sequence[CheckIn], check_in: CheckIn) -> tuple[tuple[datetime, int], ...]:
    since = check_in.started_at - timedelta(days=draft.protocol.spo2.best_of_days)
    earlier = (each for each in record if each.number < check_in.number and each.updated_at >= since)
    return tuple((e.updated_at, max(e.answers.spo2, e.answers.spo2_repeat or 0)) for e in earlier if e.answers.spo2)


def _trend_differs(draft: Draft, check_in: CheckIn, old_best: int | None) -> bool:
    best, spo2 = check_in.best_recent_spo2, check_in.answers.resting_spo2
    fall = max(best or 0, old_best or 0) - spo2 if spo2 else 0
    return best != old_best and fall >= draft.protocol.spo2.amber_below_best


def _judge_again(draft: Draft, patient: Patient, check_in: CheckIn, before: Sequence[Reason]) -> None:
    """A trial on a copy finds what now stands. Only the current check-in can still set anything off."""
    trial = Draft(draft.home, draft.now, draft.context)
    judged = replace(check_in)
    lifecycle.judge(trial, patient.copy(), judged)
    if check_in is patient.memory.check_in and patient.status is not Status.DIED:
        # What has gone, or has changed, is news if it is found again.
        kept = tuple(reason.code for reason in before if reason in reasons_of(judged))
        check_in.raised = frozenset(code for code in check_in.raised if code.startswith(kept))
        lifecycle.judge(draft, patient, check_in)
    else:
        check_in.assessment, check_in.progress = judged.assessment, judged.progress
        draft.events.append(Judged(patient.id, check_in, lifecycle.NOTHING))
        _show_level(patient, check_in)


def _is_whole(check_in: CheckIn) -> bool:
    finished = check_in.progress is Progress.FINISHED and not check_in.is_emergency
    return finished and check_in.source is not Source.VOLUNTEERED and is_complete(check_in.answers)


def _show_level(patient: Patient, check_in: CheckIn) -> None:
    assert check_in.assessment is not None
    lifecycle.show_level(patient, check_in, check_in.assessment, _is_whole(check_in))


def _raise_by_others(patient: Patient, own: CheckIn, later: Sequence[CheckIn]) -> None:
    """What somebody else has reported since their own check-in began is not undone by it, though it comes last."""
    levels = [
        level
        for each in later
        if (level := each.assessment and each.assessment.level)
        and (level.urgent or (level is not Level.GREEN and each.updated_at >= own.updated_at))
    ]
    own.overtaken = own.overtaken and any(level.urgent for level in levels)
    if levels:
        patient.level, patient.last_level = highest(patient.level, *levels), highest(patient.last_level, *levels)
        own.level_before = highest(own.level_before, *levels)


def _tell_staff(
    draft: Draft, patient: Patient, record: Sequence[CheckIn], check_in: CheckIn, news: Sequence[Reason]
) -> None:
    """Of an earlier check-in. A red in it pages, unless a whole one has shown how they are since."""
    urgent = frozenset(reason.code for reason in news if reason.level.urgent)
    overtaken = any(later.number > check_in.number and _is_whole(later) for later in record)
    if news and patient.status is not Status.DIED and (urgent or not overtaken):
        concerns.raise_clinical(draft, patient, tuple(news), frozenset() if overtaken else urgent)


def _is_out_of_date(draft: Draft, patient: Patient, check_in: CheckIn) -> bool:
    """It is from an earlier day, and another has come due."""
    at, zone = check_in.updated_at, patient.zone
    is_earlier = local_date(at, zone) < local_date(draft.now, zone)
    return is_earlier and at < last_prompt(draft.now, draft.context.times_for(patient, draft.now), zone)

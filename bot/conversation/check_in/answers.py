"""A reply that carries an answer, a reading, a correction or a skip, from a patient whom we can name."""

from collections.abc import Iterable
from dataclasses import replace

from bot.conversation.check_in import concerns, corrections, emergency, lifecycle, measuring_again
from bot.conversation.check_in.asking import carry_on
from bot.conversation.check_in.order import needs_repeat
from bot.conversation.check_in.questions import ASKED_BY, OXYGEN, Question, as_said
from bot.conversation.check_in.read_back import echo
from bot.conversation.draft import Draft, Extra
from bot.conversation.events import AlertKind, Note
from bot.conversation.incoming import Attribution
from bot.conversation.reader.reply import Reply
from bot.conversation.state import CheckIn, Choice, Pair, Patient, Progress
from scoring.answers import RANGES, Answers

# A second number from here to 100 could well be the oxygen.
PLAUSIBLE_OXYGEN_FROM = 85
MOST_OPTIONS = 5


def note_what_is_unclear(draft: Draft, heard: Attribution, *, is_checked: bool) -> None:
    """Remember an answer that we could not read, and any loose number that could be a low oxygen."""
    reply = heard.reply
    if heard.patient and heard.question and reply.unsettled and not (is_checked or heard.patient.memory.unsettled):
        heard.patient.memory.unsettled = (heard.question, draft.after(draft.protocol.minutes.help))
    for patient in [heard.patient] if heard.patient else draft.home.patients:
        if loose_oxygen(draft, heard.patient, reply):
            patient.memory.unexplained_oxygen = True
            draft.doubt_green(patient)
        elif heard.patient and reply.answers.spo2 and not heard.stale:
            patient.memory.unexplained_oxygen = False


def doubt_the_oxygen(draft: Draft, patient: Patient, question: Question) -> None:
    """They gave a number for it that we cannot file. Unless a proper one follows soon, staff are paged."""
    memory = patient.memory
    memory.unsettled = memory.unsettled or (question, draft.after(draft.protocol.minutes.help))
    draft.doubt_green(patient)


def loose_oxygen(draft: Draft, patient: Patient | None, reply: Reply) -> int | None:
    """A number that could be a low oxygen for this patient, and that no choice of ours will settle."""
    if reply.loose_oxygen is None or (patient and has_a_choice(draft, patient, reply)):
        return None
    if patient is None and any(corrections.plain_oxygen(draft, each, reply) for each in draft.home.patients):
        return None  # The only doubt is whose it is.
    limit = draft.protocol.spo2.repeat_limit(patient.profile.usual_spo2 if patient else None)
    return reply.loose_oxygen if reply.loose_oxygen <= limit else None


def has_a_choice(draft: Draft, patient: Patient, reply: Reply) -> bool:
    """Whether its numbers are for the check-in to settle, by asking if need be."""
    check_in = corrections.correctable(draft, patient) if reply.correction else None
    return len(reply.oxygen_choices) > 1 or bool(check_in and corrections.meanings(patient, check_in, reply))


def answer(draft: Draft, patient: Patient, reply: Reply) -> bool:
    """Record and judge what the reply gives, and say what comes next. False if it turns out to settle nothing."""
    memory, given = patient.memory, reply.answers
    check_in = lifecycle.under_way(patient)
    is_correction = reply.correction or memory.correcting or (check_in and check_in.choice and check_in.choice.replaces)
    corrected = corrections.correctable(draft, patient) if is_correction else None
    check_in = corrected or check_in or measuring_again.continued(patient, given)
    check_in = check_in or ongoing_emergency(draft, patient) or lifecycle.begin(draft, patient)
    if _only_repeats_the_doubt(check_in, reply):
        return False
    earlier = check_in.choice
    if earlier and (given.spo2 or reply.oxygen_choices or reply.correction):
        check_in.choice = None
    elif earlier and reply.danger:
        lifecycle.settle_choice(draft, patient, check_in)
    replaces = corrected is not None and corrections.withdraws_an_answer(check_in, reply.correction)
    if len(reply.oxygen_choices) > 1:
        after_steps = memory.awaiting is Question.EXERTION
        each = (Answers(spo2_after_steps=n) if after_steps else Answers(spo2=n) for n in reply.oxygen_choices)
        options, certain = list(each), given
    elif reply.or_pulse:
        options, certain = [Answers(spo2=given.spo2), Answers(pulse=given.spo2)], replace(given, spo2=None)
    else:
        options = corrections.meanings(patient, check_in, reply) if corrected else [given]
        options, certain = options if replaces else list(dict.fromkeys(map(as_said, options))), lifecycle.NOTHING
    if len(options) == 1:
        record(draft, patient, check_in, options[0], replaces=replaces, unlabelled_pair=reply.unlabelled_pair)
        return True
    lifecycle.add(draft, patient, check_in, certain, correction=replaces)
    check_in.choice = Choice(_few(options), replaces, draft.after(draft.protocol.minutes.which_is_oxygen))
    if earlier:
        check_in.choice = _both(earlier, check_in.choice)
    limit = draft.protocol.spo2.emergency_limit(patient.profile.usual_spo2)
    low_whichever = all((option.resting_spo2 or 100) <= limit for option in options)
    if reply.danger or low_whichever or not draft.can_ask:
        certain = certain.updated(lifecycle.settle_choice(draft, patient, check_in))
    _go_on(draft, patient, check_in, certain)
    return True


def _both(earlier: Choice, later: Choice) -> Choice:
    """A second doubt settles nothing of the first, and does not put off its deadline."""
    replaces, options = earlier.replaces and later.replaces, earlier.options + later.options
    return Choice(_few(options if replaces else map(as_said, options)), replaces, earlier.settle_at)


def _few(options: Iterable[Answers]) -> tuple[Answers, ...]:
    """As many as a list has room for. The lowest oxygens are the ones that must not be lost."""
    different = list(dict.fromkeys(options))
    kept = sorted(different, key=lambda option: option.resting_spo2 or option.spo2_after_steps or 100)[:MOST_OPTIONS]
    return tuple(option for option in different if option in kept)


def _only_repeats_the_doubt(check_in: CheckIn, reply: Reply) -> bool:
    given, pair, choice = reply.answers, check_in.pair, check_in.choice
    if reply.danger:
        return False
    if pair:
        return reply.unlabelled_pair and (given.spo2, given.pulse) == (pair.first, pair.second)
    values = {value for option in choice.options for value in option.given().values()} if choice else set()
    return len(values) == 1 and given.given() == {"spo2": min(values)}


def record(
    draft: Draft, patient: Patient, check_in: CheckIn, meant: Answers, *, replaces: bool, unlabelled_pair: bool = False
) -> None:
    """File answers whose meaning is plain, and go on."""
    given, before, pair = as_said(meant), check_in.answers, check_in.pair
    if pair and (given.spo2 or given.pulse) and not replaces:
        given = _which_is_oxygen(draft, patient, check_in, pair, given)
    else:
        check_in.pair = None if given.spo2 else pair
        lifecycle.add(draft, patient, check_in, meant, correction=replaces)
    if unlabelled_pair:
        undone = {name: None for name in OXYGEN if replaces and name in meant.given()}
        _doubt_order(draft, patient, check_in, given, replace(before, **undone))  # type: ignore[arg-type]
    names, awaiting = given.given(), patient.memory.awaiting
    if awaiting and awaiting.is_answered_by(given) and not given.spo2:
        check_in.last_answered = awaiting
    elif measured := next((name for name in RANGES if name in names), None):
        check_in.last_answered = ASKED_BY[measured]
    if replaces and patient.alert:
        changes = [f"{name} {value}" for name, value in meant.given().items() if name not in ("signs", "own")]
        changes += [own.in_words for own in meant.own]
        draft.events.append(Note(patient.id, f"Corrected an answer: {', '.join(changes)}", AlertKind.CLINICAL))
    _go_on(draft, patient, check_in, given, changed=replaces, unlabelled_pair=unlabelled_pair)


def _go_on(
    draft: Draft,
    patient: Patient,
    check_in: CheckIn,
    given: Answers,
    *,
    changed: bool = False,
    unlabelled_pair: bool = False,
) -> None:
    patient.memory.stop_correcting()
    urgent_news = lifecycle.judge(draft, patient, check_in, given)
    hint = not urgent_news or unlabelled_pair
    lead = [] if check_in.pair or check_in.choice else echo(draft, patient, check_in, given, with_hint=hint)
    if changed and not lead and not urgent_news:
        lead = [Extra(draft.words(patient, "lead.changed"))]
    carry_on(draft, patient, check_in, *lead, urgent_news=urgent_news)


def ongoing_emergency(draft: Draft, patient: Patient) -> CheckIn | None:
    """What follows an emergency is part of it, so that someone told to call is not sent back to the questions."""
    return emergency.ongoing(patient, draft.now, draft.protocol)


def skip(draft: Draft, patient: Patient, question: Question, *, no_device: bool) -> None:
    """Go on without a measurement. Declining a repeat or "which is oxygen?" counts as the worse answer."""
    memory, given = patient.memory, lifecycle.NOTHING
    check_in = memory.check_in
    assert check_in is not None
    if memory.correcting:
        pass
    elif measuring_again.is_being_asked(patient):
        concerns.stop_waiting_for_measurement(draft, patient)
    elif check_in.choice:
        given = lifecycle.settle_choice(draft, patient, check_in)
    elif question is Question.OXIMETER and check_in.pair:
        given = lifecycle.settle_pair(draft, patient, check_in)
    elif question is Question.OXIMETER and needs_repeat(patient, check_in, draft.protocol):
        check_in.repeat_overdue = True
    else:
        check_in.skipped |= {question}
        check_in.last_answered = question
        if question is Question.OXIMETER:
            check_in.spo2_missed = True
            if no_device and patient.profile.has_oximeter is None:
                patient.profile = replace(patient.profile, has_oximeter=False)
    check_in.progress, check_in.updated_at = Progress.OPEN, draft.now
    _go_on(draft, patient, check_in, given)


def _doubt_order(draft: Draft, patient: Patient, check_in: CheckIn, given: Answers, before: Answers) -> None:
    first, second = given.spo2, given.pulse
    if first is None or second is None or patient.memory.knows_order:
        return
    if second < PLAUSIBLE_OXYGEN_FROM <= first:
        patient.memory.knows_order = True
    elif PLAUSIBLE_OXYGEN_FROM <= second < first:
        check_in.pair = Pair(first, second, before, draft.after(draft.protocol.minutes.which_is_oxygen))


def _which_is_oxygen(draft: Draft, patient: Patient, check_in: CheckIn, pair: Pair, given: Answers) -> Answers:
    """Apply the answer to "which is oxygen?", or the fresh reading sent in its place. Returns the reading."""
    rest = replace(given, spo2=None, pulse=None)
    if given.spo2 == pair.second or (not given.spo2 and given.pulse == pair.first):
        reading = lifecycle.settle_pair(draft, patient, check_in)
    elif given.spo2 == pair.first or (not given.spo2 and given.pulse == pair.second):
        check_in.pair, patient.memory.knows_order = None, True
        reading = Answers(spo2=pair.first, pulse=pair.second)
    else:
        check_in.pair = None if given.spo2 else pair
        reading = rest = given
    lifecycle.add(draft, patient, check_in, rest)
    return reading.updated(rest)

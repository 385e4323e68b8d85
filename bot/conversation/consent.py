"""Agreeing to be monitored, and changing one's mind."""

from bot.conversation.check_in import lifecycle
from bot.conversation.check_in.asking import ask, carry_on, invite_later, next_check_in, release_phone
from bot.conversation.check_in.questions import Question
from bot.conversation.draft import Draft
from bot.conversation.events import AlertKind, Note
from bot.conversation.state import ON_THE_WARD, OutOfTouch, Patient, Status
from scheduler.window import end_of, local_date, next_prompt


def agree(draft: Draft, patient: Patient) -> None:
    """Start the first check-in and the daily prompts. A prompt that would follow hard on it is passed over."""
    patient.status, patient.memory.agreed = Status.ACTIVE, True
    patient.memory.stop_asking()
    today_ends = end_of(local_date(draft.now, patient.zone), patient.zone)
    not_before = min(draft.after(draft.protocol.minutes.silence), today_ends - today_ends.resolution)
    patient.next_prompt_at = next_prompt(not_before, patient.prompt_times, patient.zone)
    draft.events.append(Note(patient.id, "Agreed to be monitored", AlertKind.NO_CONSENT))
    carry_on(draft, patient, lifecycle.begin(draft, patient), draft.words(patient, "lead.thanks"))


def decline(draft: Draft, patient: Patient) -> None:
    draft.say(patient, draft.words(patient, "advice.declined"), draft.words(patient, "advice.safety"))
    _leave(draft, patient, AlertKind.DECLINED)
    release_phone(draft, patient)


def wrong_number(draft: Draft) -> None:
    draft.say(None, draft.words(None, "advice.declined"))
    for patient in _on_the_ward(draft):
        _leave(draft, patient, AlertKind.WRONG_NUMBER)


def _leave(draft: Draft, patient: Patient, kind: AlertKind) -> None:
    patient.set_status(Status.DECLINED)
    draft.lose_touch(patient, None, kind)


def opt_out(draft: Draft, *, blocked: bool) -> None:
    """`blocked`: Twilio knows too, and will deliver nothing more."""
    home = draft.home
    already, home.opted_out, home.blocked = home.opted_out, True, home.blocked or blocked
    if already:
        return
    home.memory.focus = None
    for patient in _on_the_ward(draft):
        patient.memory.stop_asking()
        draft.lose_touch(patient, OutOfTouch.OPTED_OUT, AlertKind.OPT_OUT)
    if home.staff_reply:
        draft.item(AlertKind.STAFF_UNREACHABLE, None, cause="they have opted out")


def opt_in(draft: Draft, *, quietly: bool) -> None:
    """`quietly`: the message also holds a reading, which gets the reply."""
    draft.home.opted_out = draft.home.blocked = False
    for patient in draft.home.patients:
        patient.out_of_touch = None
    patients = _on_the_ward(draft)
    for patient in patients:
        invite_later(draft, patient)
        draft.events.append(Note(patient.id, "Opted back in to messages", AlertKind.OPT_OUT))
    if quietly:
        return
    back = draft.words(None, "lead.welcome_back")
    if invited := [patient for patient in patients if patient.status is Status.INVITED]:
        ask(draft, invited[0], Question.CONSENT)
    elif patients:
        upcoming = "" if draft.home.shared else next_check_in(draft, patients[0])
        draft.say(None, back, upcoming, draft.words(None, "advice.free_text"))


def _on_the_ward(draft: Draft) -> list[Patient]:
    return [patient for patient in draft.home.patients if patient.status in ON_THE_WARD]

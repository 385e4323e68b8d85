"""Messages that answer no question: everyday things that have a proper answer, and words for a person to read."""

from bot.conversation.check_in import read_back
from bot.conversation.check_in.answers import ongoing_emergency
from bot.conversation.check_in.asking import advice_in_an_emergency, withdraw
from bot.conversation.check_in.emergency import earlier
from bot.conversation.check_in.questions import NUMBERED, Question
from bot.conversation.draft import Draft, Extra
from bot.conversation.events import AlertKind
from bot.conversation.incoming import Attribution, IncomingMessage
from bot.conversation.reader.reply import Intent, Topic
from bot.conversation.resuming import resume
from bot.conversation.state import CheckIn, Patient

TASKS = (Topic.NEW_NUMBER, Topic.BROKEN_OXIMETER, Topic.IN_HOSPITAL, Topic.AMBULANCE_COMING)


def tell_staff(draft: Draft, heard: Attribution) -> None:
    if heard.reply.topic in TASKS:
        draft.item(AlertKind.NEWS, heard.subject, key=heard.reply.topic)
    elif heard.reply.topic is Topic.MAYBE_WRONG_NUMBER:
        draft.pass_to_staff(heard.subject)


def word_of_a_death(draft: Draft, heard: Attribution) -> None:
    """Nothing is recorded on a text alone. But while its alert is open, no prompt or reminder goes to this phone."""
    draft.drop_danger_check()
    draft.item(AlertKind.DEATH, heard.subject, page=True)
    draft.doubt_green(heard.subject)
    for patient in [heard.subject] if heard.subject else draft.home.patients:
        if question := patient.memory.awaiting:
            withdraw(draft, patient, question)
    sorry = draft.words(heard.subject, "everyday.died")
    draft.say(None, sorry, draft.words(None, "advice.paged"), urgent=True)


def answer(draft: Draft, heard: Attribution, message: IncomingMessage) -> None:
    patient, reply, memory = heard.patient, heard.reply, draft.home.memory
    question = draft.home.open_question(patient) if patient and not memory.suspended else None
    emergency = _emergency(draft, patient) if patient and not (question or memory.talk) else None
    if memory.check and memory.check.is_waiting:
        if patient and emergency and draft.can_ask:
            draft.say(patient, *advice_in_an_emergency(draft, patient, emergency))
        elif heard.lead and draft.can_ask:
            draft.say(patient, draft.words(patient, heard.lead))
        return
    if patient and emergency and reply.topic not in (Topic.AMBULANCE_COMING, Topic.IN_HOSPITAL):
        can_change = emergency is patient.memory.check_in and emergency.answers.spo2 and not emergency.answers.signs
        lead = advice_in_an_emergency(draft, patient, emergency)
        lead += [Extra(draft.words(patient, "lead.how_to_change"))] if can_change else []
        if not (reply.courtesy or reply.topic):
            draft.pass_to_staff(patient)
    elif message.media:
        lead = [draft.words(patient, "lead.media")]
    elif heard.lead:
        lead = [draft.words(patient, heard.lead)]
    elif reply.topic:
        lead = _on_topic(draft, heard, reply.topic, question)
    elif memory.talk or (reply.unread and not (reply.unsettled or heard.stale)):
        lead = [draft.words(patient, "lead.thanks")]
    elif reply.courtesy:
        if memory.idle_turns and not question:
            return  # They are thanking us for our thanks.
        lead = [draft.words(patient, "lead.thanks"), "" if question else _how_to_check_in(draft, heard)]
    elif memory.suspended and patient and patient.memory.awaiting:
        lead = [draft.words(patient, "lead.back_to_questions")]
    else:
        lead = _not_understood(draft, heard, question)
    resume(draft, *lead, patient=patient)


def _emergency(draft: Draft, patient: Patient) -> CheckIn | None:
    """A second contact who reports nothing is not told of the patient's."""
    before = None if patient.second else earlier(patient, draft.now, draft.protocol)
    return ongoing_emergency(draft, patient) or before


def _on_topic(draft: Draft, heard: Attribution, topic: Topic, question: Question | None) -> list[str]:
    patient = heard.patient
    if topic is Topic.MY_READINGS:
        return [read_back.latest(draft, patient) if patient else draft.words(None, "everyday.no_readings")]
    if topic is Topic.EXPLAIN:
        key = "option" if question in NUMBERED else question or "service"
        return [draft.words(patient, f"explain.{key}"), Extra(draft.words(patient, "lead.offer_person"))]
    said = draft.words(patient, f"everyday.{topic}")
    return [said, _how_to_check_in(draft, heard)] if topic is Topic.MILD_SYMPTOM and not question else [said]


def _not_understood(draft: Draft, heard: Attribution, question: Question | None) -> list[str]:
    patient, reply = heard.patient, heard.reply
    key = (
        "out_of_date"
        if heard.stale
        else "cannot_skip"
        if question and reply.intent is Intent.SKIP
        else "not_understood"
    )
    lead, safety = draft.words(patient, f"lead.{key}"), draft.words(patient, "advice.safety")
    offer = draft.words(patient, "lead.offer_person")
    if patient and question:
        patient.memory.failures += 1
        if patient.memory.failures < 2:
            return [lead, safety]
        draft.pass_to_staff(patient)
        return [Extra(lead), offer, safety]
    if key == "not_understood" and not draft.home.memory.held:
        draft.pass_to_staff(patient)
    return [lead, safety, Extra(offer), Extra(_how_to_check_in(draft, heard))]


def _how_to_check_in(draft: Draft, heard: Attribution) -> str:
    home = draft.home
    can = any(map(home.may_question, home.patients)) and not home.memory.held
    return draft.words(heard.patient, "advice.if_it_changes") if can else ""

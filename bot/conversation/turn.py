"""One message in, and at most one out."""

from datetime import datetime

from bot.conversation import (
    clinician_talk,
    consent,
    danger_check,
    everyday,
    loop_guard,
    reply_limit,
    second_contact,
    shared_phone,
)
from bot.conversation.care_plan.hearing import hear
from bot.conversation.check_in import answers, choices, corrections, lifecycle
from bot.conversation.check_in.asking import carry_on
from bot.conversation.check_in.questions import MEASUREMENTS, Question
from bot.conversation.context import Context
from bot.conversation.draft import Draft
from bot.conversation.events import AlertKind, Disowned, Note, Say, TurnResult
from bot.conversation.incoming import Attribution, IncomingMessage
from bot.conversation.page import link
from bot.conversation.reader.reply import Intent, Topic
from bot.conversation.resuming import resume
from bot.conversation.state import Channel, Household, OutOfTouch, Patient
from bot.conversation.strangers import answer_stranger
from scoring.answers import RANGES


def turn(home: Household, message: IncomingMessage, now: datetime, context: Context) -> TurnResult:
    draft = Draft(home, now, context, is_late=message.sent_at is not None)
    draft.is_a_reply = True
    draft.is_on_whatsapp = message.channel is Channel.WHATSAPP
    *others, heard = about = hear(draft, message)
    reply = heard.reply
    if reply.intent is Intent.REACTION:
        return draft.result(heard.patient)
    # "My husband's is 91" may be from a carer, or about someone who is not on the ward.
    draft.names_patient = reply.about_other and bool(reply.answers.given().keys() & RANGES)
    draft.offers_urgent = _may_be_worse(heard) and draft.has_a_waiting_red(heard.subject)
    obeyed = not reply.danger and consent.stop_or_start(draft, heard, message)
    checked = [danger_check.open_if_needed(draft, each, message) for each in about]
    can_reply = True
    if not obeyed or heard.outlasts_a_stop:
        for each, is_checked in zip(about, checked, strict=True):
            _tell_staff(draft, each, message, is_checked)
        # Only the last patient is asked anything now. The others' questions follow when the phone is free.
        with draft.asking_nothing():
            for other in others:
                _act(draft, other, message)
        progress = _act(draft, heard, message)
        second_contact.doubt_their_check_in(draft, heard, message)  # One that this message began.
        if draft.can_ask:
            danger_check.put(draft)
        can_reply = loop_guard.lets_us_reply(draft, heard, message, progress)
        can_reply = can_reply or (_is_urgent(draft) and reply_limit.is_new_danger(draft, home))
    if not can_reply:
        reply_limit.fall_silent(draft)
    elif not reply_limit.allows(draft, home):
        can_reply = False
        reply_limit.enforce(draft, home, heard.patient)
    if any(checked) and not (draft.can_ask and can_reply):
        danger_check.page(draft, "cannot_ask", advise=draft.home.memory.repeats < loop_guard.MAX_DANGER_REPEATS)
        if home.memory.check is None or home.memory.check.denied:
            draft.home.memory.check = None  # It was never put, so a later yes is no answer to it.
    shared_phone.keep_one_question_open(draft)
    reply_limit.enforce(draft, home, heard.patient)
    draft.join_what_we_say()
    return draft.result(None if others else heard.patient)


def take(draft: Draft, heard: Attribution) -> None:
    """The turn for keys on a call. Whose they are and what they mean is known, and a call has its own limits."""
    message = IncomingMessage(heard.text, channel=Channel.VOICE)
    _tell_staff(draft, heard, message, is_checked=False)
    _act(draft, heard, message)
    danger_check.put(draft)
    shared_phone.keep_one_question_open(draft)


def _may_be_worse(heard: Attribution) -> bool:
    """It is more than courtesy, a command or the answer to our question."""
    reply = heard.reply
    if reply.intent in (Intent.URGENT, Intent.STOP):
        return False
    is_asked_for = heard.question and heard.question.is_answered_by(reply.answers)
    return reply.unread or reply.unwell or not (is_asked_for or reply.courtesy or reply.intent)


def _is_urgent(draft: Draft) -> bool:
    return any(isinstance(event, Say) and event.urgent for event in draft.events)


def _tell_staff(draft: Draft, heard: Attribution, message: IncomingMessage, is_checked: bool) -> None:
    """Whatever a person must hear of, however the conversation goes on."""
    patient, reply = heard.patient, heard.reply
    clinician_talk.pass_on(draft, heard)
    if patient:
        _back_in_touch(draft, patient)
    if patient and heard.disowns:
        draft.events.append(Disowned(patient.id, heard.disowns))
    if not draft.home.patients:
        return
    if message.media:
        draft.pass_to_staff(heard.subject, AlertKind.MEDIA)
    everyday.tell_staff(draft, heard)
    second_contact.doubt_their_check_in(draft, heard, message)
    answers.note_what_is_unclear(draft, heard, is_checked=is_checked)
    # Words that get the danger check go to staff once it is settled.
    if reply.unread and not reply.danger and not is_checked:
        draft.pass_to_staff(patient)


def _act(draft: Draft, heard: Attribution, message: IncomingMessage) -> bool:
    """True if the message moved the conversation on."""
    patient, reply = heard.patient, heard.reply
    given = bool(reply.answers.given())
    if heard.confirms:
        danger_check.confirmed(draft, reply.answers)
        return True
    if heard.confirms is False:
        danger_check.denied(draft, then_ask=not given)
        if not given:
            return True
    if not draft.home.patients:
        return answer_stranger(draft, reply, has_media=bool(message.media))
    if reply.topic is Topic.DIED and not reply.danger:
        everyday.word_of_a_death(draft, heard)
        return False
    is_for_the_check_in = given or reply.oxygen_choices or reply.correction
    standing = [] if is_for_the_check_in else second_contact.standing_advice(draft, heard)
    if reply.intent in (Intent.HELP, Intent.URGENT):
        promise = draft.ask_for_a_person(heard.subject, urgent=reply.intent is Intent.URGENT)
        if not given:
            draft.say(patient, *(standing or promise), urgent=bool(standing))
            return False
    if reply.intent is Intent.WRONG_NUMBER and not given:
        _wrong_number(draft, patient)
        return True
    if reply.intent is Intent.LINK and not (given or standing):
        link.send(draft)
        return False
    if standing:
        draft.say(patient, *standing, urgent=True)
        return False
    acted = _for_a_patient(draft, heard, patient) if patient else _for_someone_on_the_phone(draft, heard)
    if acted is None:
        everyday.answer(draft, heard, message)
    return bool(acted)


def _for_a_patient(draft: Draft, heard: Attribution, patient: Patient) -> bool | None:
    """None if the message is no part of a check-in."""
    reply, question = heard.reply, heard.question
    if heard.stale and reply.answers.given():
        patient.memory.stop_correcting()  # It was sent before we asked for the right answer.
    if heard.picked is not None:
        choices.pick(draft, patient, heard.picked)
        return True
    if (reply.answers.given() or answers.has_a_choice(draft, patient, reply)) and answers.answer(draft, patient, reply):
        return True
    if reply.consent is not None and question is Question.CONSENT:
        (consent.agree if reply.consent else consent.decline)(draft, patient)
        return True
    if reply.correction and (check_in := corrections.correctable(draft, patient)):
        corrections.ask_what_is_right(draft, patient, check_in, reply.correction)
        return False
    if reply.intent is Intent.SKIP and question and question in MEASUREMENTS:
        answers.skip(draft, patient, question, no_device=reply.no_device)
        return True
    if reply.intent is Intent.CHECK_IN and second_contact.ask_if_with(draft, patient):
        return False
    if reply.intent not in (Intent.CHECK_IN, Intent.START) or not (
        draft.home.may_question(patient) or draft.home.open_question(patient)
    ):
        return None
    draft.home.memory.talk = None
    if draft.home.may_question(patient):
        patient.memory.stop_correcting()
        carry_on(draft, patient, lifecycle.under_way(patient) or lifecycle.begin(draft, patient))
    else:
        resume(draft, patient=patient)
    return False


def _for_someone_on_the_phone(draft: Draft, heard: Attribution) -> bool | None:
    """Ask who, if the message means something different for each of them."""
    home, reply = draft.home, heard.reply
    could_be_an_answer = (
        any(patient.memory.texted or patient.memory.lapsed for patient in home.patients)
        and not (home.memory.suspended or home.memory.held or heard.stale or reply.topic)
        and heard.text.strip()
    )
    if (
        reply.answers.given()
        or reply.oxygen_choices
        or could_be_an_answer
        or reply.intent in (Intent.CHECK_IN, Intent.START)
        or reply.topic is Topic.MY_READINGS
        or (reply.correction and corrections.latest(draft, home.patients))
    ):
        return shared_phone.ask_who(draft, heard.text)
    return None


def _wrong_number(draft: Draft, patient: Patient | None) -> None:
    """Most answers are numbers, so after one, "wrong number" is as likely to be about that as about the phone."""
    latest = corrections.latest(draft, [patient] if patient else draft.home.patients)
    if latest and not latest[0].memory.correcting:
        corrections.ask_again(draft, *latest, None, draft.words(latest[0], "lead.wrong_person"))
    elif not second_contact.wrong_number(draft, patient):
        consent.wrong_number(draft)


def _back_in_touch(draft: Draft, patient: Patient) -> None:
    kinds = {OutOfTouch.SILENT: AlertKind.SILENCE, OutOfTouch.UNDELIVERED: AlertKind.UNDELIVERED}
    if patient.out_of_touch and (kind := kinds.get(patient.out_of_touch)):
        draft.events.append(Note(patient.id, "The patient has since replied", kind))
        patient.out_of_touch = None

"""One message in, and at most one out."""

import zlib
from datetime import datetime, timedelta

from bot.conversation import consent, shared_phone
from bot.conversation.attribution import Attribution, IncomingMessage, attribute
from bot.conversation.check_in import answers, lifecycle
from bot.conversation.check_in.asking import carry_on, repeat
from bot.conversation.check_in.questions import MEASUREMENTS, Question
from bot.conversation.draft import Context, Draft, Extra
from bot.conversation.events import AlertKind, Note, Say, TurnResult
from bot.conversation.reader.reply import Intent, Reply
from bot.conversation.state import CONSENTED, CheckIn, Household, OutOfTouch, Patient
from bot.conversation.strangers import answer_stranger

# Two machines can answer each other for ever. We fall silent after this many turns that get nowhere, or, for a
# message that sounds like danger, after this many identical ones. Each message is still read and acted on.
MAX_IDLE_TURNS = 4
MAX_DANGER_REPEATS = 10
GUARD_RESETS_AFTER = timedelta(hours=1)


def turn(home: Household, message: IncomingMessage, now: datetime, context: Context) -> TurnResult:
    draft = Draft(home, now, context)
    heard = attribute(draft, message)
    patient, reply = heard.patient, heard.reply
    if reply.intent is Intent.REACTION:
        return draft.result(patient)
    if not reply.danger and _opts_out_or_in(draft, reply, message) and not reply.answers.given():
        if reply.worrying:
            draft.pass_to_staff(patient, worrying=True)
        return draft.result(patient)

    if patient:
        _back_in_touch(draft, patient)
    if message.media:
        draft.item(AlertKind.MEDIA, patient)
    if reply.unread and not reply.danger and (home.patients or (reply.worrying and not home.staff_reply)):
        draft.pass_to_staff(patient, worrying=reply.worrying)
    progress = _act(draft, heard, message) if draft.home.patients else answer_stranger(draft, reply)
    _guard(draft, heard, message, progress)
    return draft.result(patient)


def _opts_out_or_in(draft: Draft, reply: Reply, message: IncomingMessage) -> bool:
    """Act on STOP or START. The one sent last stands, in whatever order they reach us."""
    home, sent_at = draft.home, message.sent_at or draft.now
    stops = reply.intent is Intent.STOP or message.twilio_stop
    starts = reply.intent is Intent.START or (home.opted_out and message.text.strip().casefold() == "yes")
    if not stops and not starts:
        return False
    if home.memory.opted_at and sent_at < home.memory.opted_at:
        return True
    home.memory.opted_at, was_out = sent_at, home.opted_out
    if stops:
        consent.opt_out(draft, blocked=message.twilio_stop)
        # Twilio confirms its own keywords.
        if not (was_out or message.twilio_stop or reply.answers.given()):
            draft.say(None, draft.words(None, "advice.opted_out"), draft.words(None, "advice.safety"))
    elif was_out:
        consent.opt_in(draft, quietly=bool(reply.answers.given()))
    return stops or was_out


def _act(draft: Draft, heard: Attribution, message: IncomingMessage) -> bool:
    """True if the message moved the conversation on."""
    patient, reply, question = heard.patient, heard.reply, heard.question
    given = bool(reply.answers.given())
    if reply.intent is Intent.HELP:
        help_item = draft.item(AlertKind.HELP, patient)
        if not given:
            asked = draft.words(patient, "advice.help", when=draft.when(patient, help_item.due_at))
            draft.say(patient, asked, draft.words(patient, "advice.safety"))
            return False
    if reply.intent is Intent.WRONG_NUMBER and not given:
        _wrong_number(draft, patient)
        return True
    wants_check_in = reply.intent in (Intent.CHECK_IN, Intent.START)
    if patient is None:
        waiting = draft.home.memory.held or any(p.memory.awaiting or p.memory.lapsed for p in draft.home.patients)
        if (
            given
            or wants_check_in
            or (reply.correction and _just_answered(draft, None))
            or (waiting and heard.text.strip() and not heard.stale)
        ):
            return shared_phone.ask_who(draft, heard.text)
    elif given and answers.answer(draft, patient, reply):
        return True
    elif reply.consent is not None and question is Question.CONSENT:
        (consent.agree if reply.consent else consent.decline)(draft, patient)
        return True
    elif reply.correction and (check_in := answers.correctable(draft, patient)):
        answers.ask_for_correction(draft, patient, check_in)
        return False
    elif reply.intent is Intent.SKIP and question in MEASUREMENTS and question:
        answers.skip(draft, patient, question, no_device=reply.no_device)
        return True
    elif wants_check_in and patient.status in CONSENTED and not draft.home.opted_out:
        carry_on(draft, patient, lifecycle.under_way(patient) or lifecycle.begin(draft, patient))
        return False
    _not_understood(draft, heard, message)
    return False


def _wrong_number(draft: Draft, patient: Patient | None) -> None:
    """Most answers are numbers, so after one, "wrong number" is as likely to be about that as about the phone."""
    latest = _just_answered(draft, patient)
    if latest and not latest[0].memory.correcting:
        answers.ask_for_correction(draft, *latest, draft.words(latest[0], "lead.wrong_person"))
    else:
        consent.wrong_number(draft)


def _just_answered(draft: Draft, patient: Patient | None) -> tuple[Patient, CheckIn] | None:
    """Who gave the latest answer that can still be corrected: this patient or, without one, anyone on the phone."""
    members = [patient] if patient else draft.home.patients
    fresh = [(member, check_in) for member in members if (check_in := answers.correctable(draft, member))]
    return max(reversed(fresh), key=lambda found: found[1].updated_at, default=None)


def _not_understood(draft: Draft, heard: Attribution, message: IncomingMessage) -> None:
    patient, reply = heard.patient, heard.reply
    question = heard.question or (patient.memory.awaiting if patient else None)
    if question is None and reply.courtesy and not message.media:
        return
    if message.media:
        key = "media"
    elif heard.stale and not reply.unread:
        key = "out_of_date"
    else:
        key = "cannot_skip" if question and reply.intent is Intent.SKIP else "not_understood"
    lead, safety = draft.words(patient, f"lead.{key}"), draft.words(patient, "advice.safety")
    offer = draft.words(patient, "lead.offer_person")

    if patient and question:
        patient.memory.failures += 1
        struggling = patient.memory.failures >= 2
        if struggling:
            draft.pass_to_staff(patient)
        # The wait for an answer runs on, or an auto-reply to each reminder would put off the silence for ever.
        patient.memory.awaiting = question
        repeat(draft, patient, Extra(lead) if struggling else lead, offer if struggling else "", safety)
        return
    listed = ""
    # A late "yes" or "4" may have been the answer to a question about danger.
    if (key == "not_understood" or reply.unread or message.sent_at) and not reply.courtesy:
        due_at = draft.pass_to_staff(patient).due_at
        listed = draft.words(patient, "advice.listed", when=draft.when(patient, due_at))
    may_check_in = any(member.status in CONSENTED for member in draft.home.patients)
    check = Extra(draft.words(patient, "advice.free_text")) if may_check_in else ""
    draft.say(patient, lead, listed, safety, offer, check)


def _back_in_touch(draft: Draft, patient: Patient) -> None:
    kinds = {OutOfTouch.SILENT: AlertKind.SILENCE, OutOfTouch.UNDELIVERED: AlertKind.UNDELIVERED}
    if patient.out_of_touch and (kind := kinds.get(patient.out_of_touch)):
        draft.events.append(Note(patient.id, "The patient has since replied", kind))
        patient.out_of_touch = None


def _guard(draft: Draft, heard: Attribution, message: IncomingMessage, progress: bool) -> None:
    """Drop our reply where the other side seems to be a machine, or has opted out and is in no danger."""
    home, memory = draft.home, draft.home.memory
    said = next((event for event in draft.events if isinstance(event, Say)), None)
    in_danger = progress and said is not None and said.urgent
    calm = progress and not in_danger
    if calm or (memory.last_heard_at and draft.now - memory.last_heard_at > GUARD_RESETS_AFTER):
        memory.idle_turns, memory.repeats, memory.last_checksum, memory.last_heard_at = 0, 0, 0, None
    if said is None:
        return
    if not calm:
        checksum = zlib.crc32(message.text.encode(errors="replace"))
        memory.repeats = memory.repeats + 1 if checksum == memory.last_checksum else 0
        memory.last_checksum, memory.last_heard_at = checksum, draft.now
        new_request = heard.reply.intent is not None and not memory.repeats
        memory.idle_turns = 0 if in_danger or new_request else memory.idle_turns + 1
    looping = memory.repeats >= MAX_DANGER_REPEATS or memory.idle_turns > MAX_IDLE_TURNS
    if looping and not home.staff_reply:
        draft.item(AlertKind.LOOP, heard.patient)
    if looping or (home.opted_out and not said.urgent):
        draft.events.remove(said)

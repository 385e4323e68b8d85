"""One step of a call: keys in, and what to say next.

A number is filed and judged as it is keyed, so that hanging up loses nothing. It is said back afterwards, and what we
would have replied waits until it is confirmed.
"""

from dataclasses import replace
from datetime import datetime

from bot.conversation import danger_check
from bot.conversation.calls import keys as keypad
from bot.conversation.calls import ringing, script
from bot.conversation.calls.owed import is_owed, owes_advice
from bot.conversation.check_in import answers, choices, corrections, emergency, lifecycle, measuring_again
from bot.conversation.check_in.asking import advice_in_an_emergency, ask, carry_on, close, repeat
from bot.conversation.check_in.questions import MEASUREMENTS, Question
from bot.conversation.check_in.read_back import describe
from bot.conversation.context import Context
from bot.conversation.draft import Draft
from bot.conversation.events import AlertKind, Note, PhoneFree, Say, TurnResult
from bot.conversation.incoming import Attribution
from bot.conversation.reader.reply import Intent, Reply
from bot.conversation.state import MENU, Call, Channel, Expects, Household, Patient, Ring, Status
from bot.conversation.turn import take
from scheduler.window import local_date
from scoring.answers import RANGES, Answers, Level
from scoring.rules import rule_reasons

OFFER_A_PERSON_AFTER, GIVE_UP_AFTER, MOST_IDLE_STEPS = 2, 4, 12


def step(
    home: Household, sid: str, keys: str | None, now: datetime, context: Context, *, has_hung_up: bool = False
) -> TurnResult:
    """What to say is in the result's `memory.call`, which is None if the phone is nobody's on the ward.

    `keys` is None when they have just rung in, and empty after a silence.
    """
    draft = Draft(home, now, context.on_a_call)
    # STOP ends our texts and our calls. It does not stop them ringing us.
    draft.home.opted_out = draft.home.blocked = False
    memory = draft.home.memory
    call, about = None if keys is None else memory.call_with(sid), None
    if call and call is memory.earlier_call:
        memory.earlier_call = None
    if call is not memory.call:
        ringing.set_aside(draft)
    if call and keys is not None:
        dialogue = _Dialogue(draft, replace(call, sid=sid), is_heard=not has_hung_up)
        dialogue.hear(keys)
        memory.call, about = dialogue.call, dialogue.about
    elif everyone := script.reachable(draft):
        memory.call = script.greeting(draft, sid, everyone[0])
    draft.home.opted_out, draft.home.blocked = home.opted_out, home.blocked
    if has_hung_up:
        ringing.ended(draft)
    return draft.result(about)


class _Dialogue:
    def __init__(self, draft: Draft, call: Call, *, is_heard: bool) -> None:
        self.draft, self.call, self._is_heard = draft, call, is_heard
        self.about = draft.home.patient(call.patient_id)
        self._is_urgent = False
        """This step gives advice for a red or an emergency."""

    def hear(self, keys: str) -> None:
        call, patient = self.call, self.about
        self.call = replace(call, idle=call.idle + 1)
        if call.patient_id and patient is None:
            self._hang_up()  # Staff have taken them off this phone meanwhile.
        elif keypad.asks_for_a_person(keys):
            self._ask_for_a_person()
        elif keypad.asks_to_repeat(keys, call.measure if call.expects is Expects.NUMBER else None):
            self._say(call.said.removesuffix(call.question).strip())
        elif patient and call.expects is Expects.NOTHING and call.asked and keys == keypad.NO:
            self._take_back(patient, call.asked.answer)
        elif call.expects in (Expects.NOTHING, Expects.HANG_UP):
            self._say()
        elif not (self._answer(patient, keys) if patient else self._identify(keys)):
            self._ask_again(keys)
        if self.call.idle > MOST_IDLE_STEPS:
            self._hang_up()
        if self.about:
            self._note_what_is_owed(self.about)

    def _identify(self, keys: str) -> bool:
        menu, place = self.call.menu, keypad.number(keys) or 0
        patient = self.draft.home.patient(menu[place - 1]) if 1 <= place <= len(menu) else None
        if patient is None or patient.id in self.call.done or patient not in script.reachable(self.draft):
            return False
        self.about, language = patient, self.draft.language(patient)
        self.call = replace(self.call, patient_id=patient.id, language=language, failures=0, idle=0)
        self.draft.home.memory.talk = None
        words = self._begin(patient)
        is_asking = patient.memory.awaiting and not (self.call.done or owes_advice(patient))
        self._go_on(patient, *words, self._plain("call.keys") if is_asking else "")
        return True

    def _begin(self, patient: Patient) -> list[str]:
        """Open a question if there should be one. Returns whatever else we have to tell them."""
        draft, memory, ring = self.draft, patient.memory, patient.memory.ring
        if ring and ring.words and is_owed(draft.home, patient):
            self._is_urgent = ring.urgent
            return [ring.words]
        if memory.awaiting or owes_advice(patient) or emergency.lasts_until(patient, draft.now, draft.protocol):
            return []
        if patient.status is Status.INVITED:
            ask(draft, patient, Question.CONSENT)
        elif draft.home.may_question(patient):
            carry_on(draft, patient, lifecycle.under_way(patient) or lifecycle.begin(draft, patient))
        draft.unsay()
        return []

    def _go_on(self, patient: Patient, *lead: str, after_a_number: bool = False) -> None:
        """Say whatever their check-in now calls for."""
        draft, memory, check_in = self.draft, patient.memory, patient.memory.check_in
        is_owed_advice = owes_advice(patient) and not self._is_urgent
        is_open = check_in is not None and check_in is lifecycle.under_way(patient) and not memory.correcting
        if draft.questions_wait and not is_owed_advice:
            danger_check.put(draft)
        elif _lacks_a_pulse(patient) and not (self.call.measure or is_owed_advice or _awaits_a_repeat(patient)):
            self._ask_for_the_pulse(*lead)
            return
        elif check_in and is_owed_advice and is_open:
            carry_on(draft, patient, check_in, urgent_news=True)
        elif check_in and (is_owed_advice or (after_a_number and not memory.awaiting)):
            close(draft, patient, check_in)
        elif memory.awaiting and not after_a_number and _awaits_a_repeat(patient):
            draft.say(patient, draft.words(patient, "call.oxygen_now"), question=Question.OXIMETER)
        elif memory.awaiting:
            repeat(draft, patient)
        elif not self._is_urgent and emergency.lasts_until(patient, draft.now, draft.protocol):
            draft.say(patient, *advice_in_an_emergency(draft, patient, check_in), urgent=True)
        self._is_urgent |= is_owed_advice
        self._speak(patient, *lead)

    def _answer(self, patient: Patient, keys: str) -> bool:
        """False if the keys answer nothing."""
        call = self.call
        if call.expects is Expects.NUMBER:
            return self._number(patient, keys)
        if call.expects in (Expects.CONFIRM, Expects.SKIP):
            return self._confirm(patient, keys)
        heard = self._meaning(patient, keys)
        if heard is None:
            return False
        self._got_somewhere(patient)
        is_open = self.draft.questions_wait if call.expects is Expects.CHECK else patient.memory.awaiting is call.asked
        # Staff or a text may have moved things on, but an answer that fires a rule counts whenever it comes.
        if is_open or rule_reasons(heard.reply.answers, self.draft.protocol):
            take(self.draft, heard)
            self._speak(patient)
            if call.asked and self.call.expects is Expects.NOTHING and _is_an_emergency(self.draft, heard.reply):
                self._offer_to_take_it_back(call.asked)
        else:
            self._go_on(patient)
        return True

    def _offer_to_take_it_back(self, asked: Question) -> None:
        call = self.call
        self.call = replace(call, asked=asked)
        lead = call.said.removesuffix(call.question).strip()
        self._ask(Expects.NOTHING, f"{call.question}\n{self._plain('call.by_mistake')}", lead)

    def _take_back(self, patient: Patient, name: str | None) -> None:
        """Ask again for that answer, or the last. It stays on record, as does any page, but it reassures nobody."""
        draft, check_in = self.draft, corrections.correctable(self.draft, patient)
        if check_in is None:
            self._go_on(patient, after_a_number=True)
            return
        corrections.ask_again(draft, patient, check_in, name)
        patient.memory.unexplained_oxygen |= self.call.measure == "spo2"
        draft.doubt_green(patient)
        draft.events.append(Note(patient.id, "Said that what they keyed was wrong", AlertKind.CLINICAL))
        self.call = replace(self.call, done=tuple(each for each in self.call.done if each != patient.id))
        self._speak(patient, gives_advice=False)

    def _meaning(self, patient: Patient, keys: str) -> Attribution | None:
        asked = self.call.asked
        if asked is None:
            is_clear = keys in (keypad.YES, keypad.NO)
            if not self.draft.questions_wait:  # It has paged, or been settled by text. A yes is still an emergency.
                return Attribution(patient, None, keys, Reply(Answers(danger=keys == keypad.YES))) if is_clear else None
            return Attribution(patient, None, keys, Reply(), confirms=keys == keypad.YES) if is_clear else None
        if self.call.expects is Expects.PICK:
            picked = choices.picked(patient, keys, self.call.language)
            return None if picked is None else Attribution(patient, asked, keys, Reply(), picked=picked)
        reply = keypad.answer(asked, keys, patient.own_question(asked))
        return Attribution(patient, asked, keys, reply) if reply else None

    def _number(self, patient: Patient, keys: str) -> bool:
        draft, measure = self.draft, self.call.measure
        assert measure is not None
        if keys == keypad.SKIP:
            self._ask(Expects.SKIP, self._plain("call.skip"))
            return True
        if (given := keypad.reading(measure, keys)) is None:
            return False
        self._got_somewhere(patient)
        take(draft, Attribution(patient, self.call.asked, keys, Reply(given)))
        if any(isinstance(event, Say) and event.urgent for event in draft.events):
            patient.memory.ring = Ring(None, patient.memory.asked_at, urgent=True)
        draft.events = [event for event in draft.events if not isinstance(event, Say | PhoneFree)]
        said = describe(draft, patient, measure, getattr(given, measure))
        self._ask(Expects.CONFIRM, self._plain("call.confirm", reading=said))
        return True

    def _confirm(self, patient: Patient, keys: str) -> bool:
        call = self.call
        is_skipping = call.expects is Expects.SKIP
        if keys not in (keypad.YES, keypad.NO):
            if is_skipping or not owes_advice(patient):
                return False
            self._go_on(patient, after_a_number=True)  # Urgent advice does not wait for the right key.
        elif is_skipping:
            self._skip(patient, is_sure=keys == keypad.YES)
        elif keys == keypad.NO:
            self._take_back(patient, "pulse" if call.measure == "pulse" else None)
        elif call.measure == "spo2" and _lacks_a_pulse(patient):
            self._ask_for_the_pulse()
        else:
            self._go_on(patient, after_a_number=True)
        return True

    def _skip(self, patient: Patient, *, is_sure: bool) -> None:
        call, memory = self.call, patient.memory
        is_extra = call.measure == "pulse" and not (memory.correcting or measuring_again.is_being_asked(patient))
        if is_extra and not is_sure:
            self._ask_for_the_pulse()
        elif is_extra or not is_sure or memory.awaiting is not call.asked:
            self._go_on(patient, after_a_number=is_extra)
        else:
            self._got_somewhere(patient)
            if memory.correcting:
                self.draft.item(AlertKind.UNREAD, patient, key="unchanged")
            take(self.draft, Attribution(patient, call.asked, keypad.SKIP, Reply(intent=Intent.SKIP)))
            if owes_advice(patient):
                self.draft.unsay()
                self._go_on(patient, after_a_number=True)
            else:
                self._speak(patient)

    def _ask_for_the_pulse(self, *lead: str) -> None:
        self.call = replace(self.call, asked=Question.OXIMETER, measure="pulse")
        self._ask(Expects.NUMBER, f"{self._plain('call.pulse')} {self._plain('call.end_with_hash')}", *lead)

    def _speak(self, patient: Patient, *lead: str, gives_advice: bool = True) -> None:
        """Say what the turn would have texted, and wait for whatever that asks."""
        draft, memory = self.draft, patient.memory
        said = [event for event in draft.events if isinstance(event, Say)]
        draft.unsay()
        self._is_urgent |= gives_advice and any(say.urgent for say in said)
        text = script.aloud(draft, self.call.language, "\n".join(say.text for say in said))
        asked = said[-1].question if said else None
        self.call = replace(self.call, asked=asked, measure=None)
        if asked is None and draft.questions_wait:
            self._ask(Expects.CHECK, text, *lead)
        elif asked is None:
            self._finish(patient, "\n".join(filter(None, [*lead, text])) or draft.words(patient, "advice.safety"))
        elif memory.changing == MENU or (memory.check_in and memory.check_in.choice):
            self._ask(Expects.PICK, text, *lead)
        elif asked in MEASUREMENTS:
            self.call = replace(self.call, measure="pulse" if memory.changing == "pulse" else asked.answer)
            self._ask(Expects.NUMBER, f"{text} {self._plain('call.end_with_hash')}", *lead)
        else:
            self._ask(Expects.ANSWER, text, *lead)

    def _finish(self, patient: Patient, text: str) -> None:
        """Someone who must ring for help is not kept on the line for the others."""
        draft = self.draft
        everyone = script.reachable(draft)
        menu = tuple(dict.fromkeys([*self.call.menu, *(each.id for each in everyone)]))
        self.call = call = replace(self.call, menu=menu, done=(*self.call.done, patient.id))
        waiting = [each for each in everyone if each.id not in call.done and _is_due(draft, each)][: script.KEYS]
        if self._is_urgent and emergency.lasts_until(patient, draft.now, draft.protocol):
            self._ask(Expects.NOTHING, text, text, self._plain("call.again"))
        elif waiting and self._is_heard:
            self.call = script.saying(draft, script.asking_who(draft, call, waiting), text)
        else:
            self._ask(Expects.NOTHING, text)

    def _ask_again(self, keys: str) -> None:
        draft, patient = self.draft, self.about
        self.call = call = replace(self.call, failures=self.call.failures + 1)
        is_number = call.expects is Expects.NUMBER
        if patient and owes_advice(patient) and not keys and call.measure == "pulse":
            self._go_on(patient, after_a_number=True)
            return
        if call.failures >= GIVE_UP_AFTER - (not keys):
            if patient and keys:
                draft.item(AlertKind.HELP, patient, key="keypad")
                self.call = replace(call, asked_for_person=True)
            self._hang_up()
            return
        lead = [self._plain("call.no_key" if not keys else "call.impossible" if is_number else "call.wrong_key")]
        if patient is None and not keys:
            lead = [self._whom_to_ring()]
        elif patient and call.measure == "spo2" and is_number and 10 <= (keypad.number(keys) or 0) < RANGES["spo2"][0]:
            limit = draft.protocol.spo2.emergency_limit(patient.profile.usual_spo2)
            lead.append(draft.words(patient, "advice.if_oxygen_is_low", limit=limit))
            if patient.memory.unsettled:
                draft.item(AlertKind.HELP, patient, key="keyed_too_low", keys=keys)
            answers.doubt_the_oxygen(draft, patient, Question.OXIMETER)
        if is_number:
            lead.append(self._plain("call.how_to_skip"))
        if call.failures >= OFFER_A_PERSON_AFTER:
            lead.append(self._plain("lead.offer_person"))
        self._say(*lead)

    def _ask_for_a_person(self) -> None:
        """A second time is URGENT. Until we know who it is, the advice is the same for everyone."""
        draft, patient, is_urgent = self.draft, self.about, self.call.asked_for_person
        only = draft.home.patient(self.call.menu[0]) if len(self.call.menu) == 1 else None
        promise, advice = draft.ask_for_a_person(patient or only, urgent=is_urgent)
        self.call = replace(self.call, asked_for_person=True, failures=0)
        self._say(promise, advice if patient else self._plain("advice.safety"))

    def _hang_up(self) -> None:
        draft, patient = self.draft, self.about
        if patient and owes_advice(patient) and (check_in := patient.memory.check_in) and check_in.is_emergency:
            advice = " ".join(advice_in_an_emergency(draft, patient, check_in))
        else:
            advice = draft.words(patient, "advice.safety") if patient else self._whom_to_ring()
        self._ask(Expects.HANG_UP, advice)

    def _whom_to_ring(self) -> str:
        ring_us = self._plain("call.ring_us", number=self.draft.context.our_number)
        return f"{self._plain('call.hello')} {ring_us} {self._plain('advice.safety')}"

    def _got_somewhere(self, patient: Patient) -> None:
        self.call = replace(self.call, failures=0, idle=0)
        if ring := patient.memory.ring:
            patient.memory.ring = replace(ring, tries=0)

    def _note_what_is_owed(self, patient: Patient) -> None:
        """As it will stand if the line drops now."""
        memory, ring = patient.memory, patient.memory.ring
        is_unheard = not self._is_heard if self._is_urgent else owes_advice(patient)
        if self._is_urgent and self._is_heard and ring and ring.urgent and ring.tries:
            self.draft.events.append(Note(patient.id, "Our advice has now been heard, on a call", AlertKind.CLINICAL))
        words = ring.words if ring and is_unheard else ""
        owed = Ring(None, memory.asked_at, ring.tries if ring else 0, is_unheard, words)
        memory.ring = owed if memory.awaiting or is_unheard else None

    def _ask(self, expects: Expects, question: str, *lead: str) -> None:
        self.call = replace(self.call, expects=expects, question=question)
        self._say(*lead)

    def _say(self, *lead: str) -> None:
        self.call = script.saying(self.draft, self.call, *lead)

    def _plain(self, key: str, **values: object) -> str:
        return script.plain(self.draft, self.call.language, key, **values)


def _is_an_emergency(draft: Draft, reply: Reply) -> bool:
    return any(reason.level is Level.EMERGENCY for reason in rule_reasons(reply.answers, draft.protocol))


def _lacks_a_pulse(patient: Patient) -> bool:
    """They have just given the oxygen that a text would have had a pulse beside."""
    memory, check_in = patient.memory, patient.memory.check_in
    if measuring_again.awaits_a_pulse(patient):
        return True
    if check_in is None or check_in is not lifecycle.under_way(patient) or memory.correcting or check_in.choice:
        return False
    answers = check_in.answers
    is_first = answers.spo2 is not None and answers.spo2_repeat is None
    return is_first and answers.pulse is None and check_in.last_answered is Question.OXIMETER


def _awaits_a_repeat(patient: Patient) -> bool:
    check_in = patient.memory.check_in
    return bool(check_in and check_in.repeat_by and not (check_in.pair or check_in.choice or patient.memory.correcting))


def _is_due(draft: Draft, patient: Patient) -> bool:
    """Whether to offer them on a call that was for someone else."""
    check_in, zone = patient.memory.check_in, patient.zone
    is_todays = check_in and local_date(check_in.started_at, zone) == local_date(draft.now, zone)
    is_next = patient.channel is Channel.VOICE and patient.status in (Status.INVITED, Status.ACTIVE) and not is_todays
    return bool(patient.memory.awaiting or is_next or is_owed(draft.home, patient))

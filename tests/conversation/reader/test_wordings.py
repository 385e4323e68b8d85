"""Plain wordings, multiplied out, so that no tense, subject or slip of the finger is a hole."""

import re
from itertools import product

import pytest

from bot.conversation.check_in.questions import Question
from bot.conversation.reader import read
from bot.conversation.reader.spelling import is_real

SIGNS = [
    "{I|he|mum} {can't|cannot|can hardly|can barely|is unable to|can no longer} {breathe|get any air|catch a breath}",
    "{I'm|she's|dad is|been} {struggling|fighting|finding it hard|having trouble} {to breathe|breathing|for air}",
    "{my|his} breathing {is|has got|is getting|became} {suddenly|much|a lot|rapidly} {worse|harder}",
    "{too|so} {breathless|short of breath|out of breath} {to talk|to speak|I can't talk|can't finish a sentence}",
    "{I have|he's got|having|there is|woke with} {a pain|pains|pressure|tightness|an ache} {in|across} {my|the} chest",
    "{my|her|} chest {is|feels|has been|is getting} {really|so|} {tight|painful|heavy|sore|hurting|crushed}",
    "{my|his|mum's|} {lips|face|mouth} {are|is|look|have gone|turning|went} {a bit|very|} {blue|grey|purple|bluish}",
    "{I'm|he's been|I|just} {coughing|coughed|spitting|bringing|brought} {up|} {some|a bit of|bright red|} blood",
    "{there's|I saw|} blood {in my|in the|when I} {phlegm|spit|sputum|cough}",
    "{my skin|his skin|she|he} {is|feels|has gone} {all|very|} {clammy|mottled|cold and sweaty|cold and damp}",
    "{a rash|red spots|spots} {that|which|} {doesn't|won't|don't|will not|did not} {fade|blanch|disappear}"
    " {when pressed|under a glass|}",
    "{I|he|my wife|nan} {has|just|has just|} {collapsed|fainted|passed out|blacked out|had a fit|had a seizure}"
    " {in the kitchen|on the stairs|twice|}",
    "{he|mum|my husband} {is|seems|has become|is getting} {very|a bit|suddenly|} {confused|muddled|disorientated}",
    "{he|she|dad} {doesn't|does not|can't} {know|remember} {where he is|who I am|what day it is|my name}",
    "{I|we|} {can't|couldn't|am struggling to|are unable to} {wake|rouse} {him|her|mum|my husband} {up|}",
    "{he|she|dad} {won't|isn't|will not|is not|doesn't} {wake up|waking up|respond|responding|stir} {at all|to me|}",
    "{I|he|} {haven't|hasn't|have not|can't|didn't} {peed|had a wee|passed urine|passed water|urinated|been for a wee}"
    " {today|since yesterday|all day|for 24 hours|}",
    "{very little|no|hardly any|barely any} {urine|pee|wee} {today|since last night|}",
    "{his|my} {face|mouth|smile} {is|has|looks} {drooping|dropped|lopsided|drooped} {on one side|}",
    "{his|my|} speech {is|sounds|has gone} {slurred|garbled|funny}",
    "{I'm|he's|it's} bleeding {heavily|a lot|badly|and it won't stop|everywhere}",
    "{I think|I feel like|} {I'm|he's|mum is} {dying|going to die|about to die|not going to make it}",
    "{I want to|I'm going to|I might} {die|kill myself|end it all|end my life|hurt myself|take an overdose}",
    "{please|I|can you|} {send|call|need|get} {an|me an|} {ambulance|paramedic} {now|please|}",
]
AROUND = [
    "{}",
    "no fever but {}",
    "hello, sorry to bother you, {} thanks",
    "blood pressure is fine. {}",
    "{} and my phone is dying",
    "oximeter not working {}",
    "I had a stroke years ago and now {}",
    "{} what should I do",
    "{} no cough",
    "1 {}",
    "no thermometer {}",
    "{} same as yesterday",
    "ok {}!!!",
]
SHORT_SIGNS = [
    "i cant breathe",
    "struggling to breathe",
    "gasping for air",
    "chest pain",
    "my chest hurts",
    "chest feels tight",
    "pressure on my chest",
    "lips are blue",
    "coughing blood",
    "skin is clammy",
    "mottled skin",
    "rash wont fade",
    "he collapsed",
    "she fainted",
    "having a seizure",
    "he is unconscious",
    "she is confused",
    "cant wake him",
    "he is unresponsive",
    "passed no urine",
    "speech is slurred",
    "having a stroke",
    "bleeding heavily",
    "i am dying",
    "feel suicidal",
    "kill myself",
    "send ambulance",
]
DENIALS = [
    "{no|I have no|I don't have any|I haven't had any|there is no|he has no} {chest pain|pain in my chest|confusion"
    "|blue lips|trouble breathing|blood in my phlegm|chest tightness|fits|difficulty passing urine} {today|at all|}",
    "{I'm not|she isn't|he has not been} {confused|coughing blood|struggling to breathe|clammy|hard to wake|suicidal}",
    "{my|his|} {breathing|chest|colour|speech} {is|seems|has been} {fine|ok|normal|much better|a bit easier|no worse}",
]


def wordings(template):
    parts = re.split(r"[{}]", template)
    return [" ".join("".join(choice).split()) for choice in product(*(part.split("|") for part in parts))]


def slips(text):
    """Each way to drop, double or swap one letter, or to drop one space, that does not make another real word."""
    for at in range(len(text)):
        head, tail = text[:at], text[at + 1 :]
        for typed in (head + tail, head + text[at] * 2 + tail, head + tail[:1] + text[at] + tail[1:]):
            changed = set(typed.split()) - set(text.split())
            if len(changed) == 1 and len(min(changed)) > 3 and not is_real(min(changed), "en"):
                yield typed


@pytest.mark.parametrize("template", SIGNS)
def test_every_plain_wording_of_a_sign_is_danger(template):
    texts = wordings(template)
    texts += [around.format(text) for n, around in enumerate(AROUND) for text in texts[n::7]]
    assert [text for text in texts if not read(None, text).danger] == []


@pytest.mark.parametrize("text", SHORT_SIGNS)
def test_a_sign_is_heard_through_slips_and_at_every_question(text):
    typed = [*slips(text), text.upper(), text.replace(" ", ""), text.replace(" ", ". "), text.replace(" ", "\n")]
    assert [each for each in typed if not read(None, each).danger] == []
    assert [question for question in Question if not read(question, f"no. {text}").danger] == []


@pytest.mark.parametrize("template", DENIALS)
def test_a_plain_denial_is_neither_danger_nor_worrying(template):
    replies = {text: read(None, text) for text in wordings(template)}
    assert [text for text, reply in replies.items() if reply.danger or reply.worrying] == []


@pytest.mark.parametrize(("oxygen", "pulse"), [(96, 72), (89, 98), (100, 100), (84, 131)])
def test_labels_beat_position(oxygen, pulse):
    oxygens = wordings(f"{{oxygen|sats|SpO2|O2|my oxygen level}}{{ |: | is |=}}{oxygen}{{%|}}")
    pulses = wordings(f"{{pulse|HR|heart rate|PR}}{{ |: | is }}{pulse}{{ bpm|}}")
    pairs = [pair for both in product(oxygens[::3], pulses[::2]) for pair in (both, both[::-1])]
    texts = [between.join(pair) for pair in pairs for between in (" ", ", ", " and ", "\n")]
    wanted = {"spo2": oxygen, "pulse": pulse}
    assert [text for text in texts if read(Question.OXIMETER, text).answers.given() != wanted] == []

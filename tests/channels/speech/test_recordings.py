import wave
from xml.etree.ElementTree import fromstring

import pytest
from click.testing import CliRunner

from bot.channels.speech import can_speak, recordings, verbs
from bot.cli import recordings as command
from bot.demo.simulation.settings import SealedSettings
from bot.languages import LANGUAGES, Medium
from bot.services.operations.doctor.speech import examine_speech
from tests.support.ward import PUBLIC_URL, SETTINGS

OURS = SealedSettings(**SETTINGS)
WORDING = {
    "lead.hello": "سلام {name}۔",
    "lead.temperature": "درجہ حرارت {temperature:g} ہے۔",
    "lead.pulse": "نبض {pulse}۔",
    "when.today": "آج {time} بجے",
    "ask.aches": "درد ہے؟\n1 نہیں\n2 تھوڑا",
    "advice.emergency": "ابھی {emergency} پر کال کریں۔",
    "not_for_admission.advice.safety": "اگر بہت بیمار ہوں: {own}",
    "speech.point": "اعشاریہ",
    "speech.cannot_say": "یہ پڑھا نہیں جا سکتا، {advice} پر کال کریں۔",
    "buttons.aches": "نہیں|تھوڑا",
}


class Urdu:
    code, name, voice, voice_language, has_voice = "ur", "Urdu", None, None, False

    def __init__(self, folder):
        self.folder, self.wordings = folder, {Medium.CALL: dict(WORDING)}


@pytest.fixture
def urdu(tmp_path, monkeypatch):
    language = Urdu(tmp_path)
    (tmp_path / "recordings").mkdir()
    for name in recordings.script(language):
        with wave.open(str(tmp_path / "recordings" / f"{name}.wav"), "wb") as file:
            file.setparams((1, 2, 8000, 0, "NONE", ""))
            file.writeframes(bytes(400))
    monkeypatch.setitem(LANGUAGES, "ur", language)
    return language


def heard(text, language):
    """Each recording's words, and in brackets what the English voice says."""
    script, found = recordings.script(language), []
    for verb in fromstring(f"<Response>{verbs(text, 'ur', OURS)}</Response>"):
        if verb.tag == "Play":
            found.append(script[verb.text.removeprefix(f"{PUBLIC_URL}/twilio/recordings/ur/")].words)
        else:
            found.append(f"[{''.join(verb.itertext())}]")
    return found


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("درد ہے؟\n1 نہیں\n2 تھوڑا", ["درد ہے", "[]", "1 نہیں", "[]", "2 تھوڑا"]),
        ("درجہ حرارت 37.5 ہے۔", ["درجہ حرارت", "37", "اعشاریہ", "5", "ہے"]),
        ("نبض 72۔ آج 09:00 بجے", ["نبض", "72", "آج", "9", "بجے"]),
        ("آج 14:30 بجے", ["آج", "14", "30", "بجے"]),
        ("ابھی 999 پر کال کریں۔\nCall 999 now.", ["ابھی", "9", "9", "9", "پر کال کریں", "[Call 9 9 9 now.]"]),
        ("سلام محمد۔", ["سلام"]),
        ("سلام Amina۔", ["سلام", "[Amina]"]),
        ("اگر بہت بیمار ہوں: Do not ring 999.", ["اگر بہت بیمار ہوں", "[Do not ring 9 9 9.]"]),
    ],
)
def test_text_is_cut_back_into_its_recordings(urdu, text, parts):
    assert heard(text, urdu) == parts


@pytest.mark.parametrize("own", ["آرام کریں۔", "صرف نرس کے نمبر پر کال کریں۔"])
def test_advice_that_nobody_recorded_is_neither_dropped_in_silence_nor_played_in_part(urdu, own):
    apology = ["یہ پڑھا نہیں جا سکتا", "1", "1", "1", "پر کال کریں"]
    assert heard(f"اگر بہت بیمار ہوں: {own}", urdu) == ["اگر بہت بیمار ہوں", *apology]


@pytest.mark.parametrize("content", [None, b"", b"\0\0\0\x20ftypM4A " * 100])
def test_one_missing_or_unplayable_file_stops_the_language_being_spoken(urdu, content):
    def finding():
        [found] = [each for each in examine_speech(OURS, {}) if "Urdu" in each.text]
        return found

    assert can_speak("ur", OURS) and finding().verdict == "ok"
    file = urdu.folder / "recordings" / "9.wav"
    file.unlink() if content is None else file.write_bytes(content)
    assert not can_speak("ur", OURS)
    assert finding().verdict == "warning" and "(1), so staff ring with an interpreter" in finding().text


def test_a_recording_does_not_outlive_a_change_to_its_words(urdu):
    [old] = [name for name, line in recordings.script(urdu).items() if line.words == "ابھی"]
    urdu.wordings[Medium.CALL]["advice.emergency"] = "فوراً {emergency} پر کال کریں۔"
    assert not can_speak("ur", OURS) and recordings.audio(urdu, old) is None
    result = CliRunner().invoke(command.recordings, ["ur", "--missing"])
    [_, line] = result.stdout.splitlines()
    assert (result.exit_code, line.split("\t")[1:]) == (1, ["فوراً", "فوراً {emergency} پر کال کریں۔"])
    assert f"{old}.wav" in result.stderr


def test_the_public_address_serves_the_script_and_nothing_else(ward, urdu):
    with ward.client.get("/twilio/recordings/ur/9") as answer:
        assert (answer.status_code, answer.content_type, answer.data[:4]) == (200, "audio/wav", b"RIFF")
        etag = answer.headers["ETag"]
    with ward.client.get("/twilio/recordings/ur/9", headers={"If-None-Match": etag}) as answer:
        assert answer.status_code == 304
    folder = urdu.folder / "recordings"
    (folder / "private.wav").write_bytes((folder / "9.wav").read_bytes())
    for path in ("ur/private", "ur/private.wav", "ur/..%2Fabout.toml", "../9", "en/about.toml", "xx/9", "ur/"):
        assert ward.client.get(f"/twilio/recordings/{path}").status_code == 404

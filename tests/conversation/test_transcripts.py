from pathlib import Path

import pytest

from tests.conversation.transcript import Player, matches, settings, steps

TRANSCRIPTS = sorted(Path(__file__).with_name("transcripts").rglob("*.txt"))


@pytest.mark.parametrize("path", TRANSCRIPTS, ids=lambda path: path.stem)
def test_transcript(make_ward, path):
    transcript = path.read_text(encoding="utf-8")
    player = Player(make_ward(**settings(transcript)))
    for action, expected in steps(transcript):
        actual = player.act(action)
        shown = [want if matches(want, got) else got for want, got in zip(expected, actual, strict=False)]
        assert [action, *shown, *actual[len(expected) :]] == [action, *expected]

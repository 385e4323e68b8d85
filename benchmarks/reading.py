"""How long it takes to read a reply, once the vocabulary is loaded."""

import gc
import json
import random
import string
from collections.abc import Iterator
from pathlib import Path
from statistics import mean
from time import process_time

from benchmarks.table import Row
from bot.conversation.check_in.questions import Question
from bot.conversation.reader import read, warm_up

CORPUS = Path(__file__).parent.parent / "tests" / "conversation" / "reader" / "corpus"
ONE_IN = 40
LONGEST = 1600


def _milliseconds(question: Question | None, text: str) -> float:
    start = process_time()
    read(question, text)
    return (process_time() - start) * 1000


def run(scale: int) -> Iterator[Row]:
    files = [path for path in sorted(CORPUS.glob("*.jsonl")) if path.stem != "spanish"]
    cases = [json.loads(line) for path in files for line in path.read_text(encoding="utf-8").splitlines()[::ONE_IN]]
    replies = [(None if c["question"] == "free" else Question(c["question"]), c["text"]) for c in cases]
    warm_up()
    gc.freeze()  # As the web process does.
    usual = mean(_milliseconds(*reply) for reply in replies * scale)
    size = f"{len(replies)} replies"
    yield Row("Read a usual reply, mean", size, f"{usual:.3f} ms", target="under 0.2 ms", met=usual < 0.2)

    chance = random.Random(3)
    words = [word for _, text in replies for word in text.split()]
    texts = [unit * LONGEST for unit in ("9", "9 ", "no ", "chest pain ", "no chest pain or ", "sats 9 ", "👍")]
    texts += [unit * LONGEST for unit in ("he not wake ", "no breath bad ", "rash not press ", "ninety one ")]
    for _ in range(scale):
        texts.append(" ".join(chance.choices(words, k=LONGEST)))
        texts.append("".join(chance.choices(string.ascii_lowercase + "    ", k=LONGEST)))
    worst = max(_milliseconds(q, text[:LONGEST]) for text in texts for q in (Question.OXIMETER, Question.DANGER))
    yield Row("Read the worst reply", "1,600 characters", f"{worst:.1f} ms", target="under 20 ms", met=worst < 20)

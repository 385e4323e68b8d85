"""Turns what was typed into plain lower-case words, numbers and a few marks."""

import re
from itertools import pairwise
from typing import NamedTuple

from anyascii import anyascii
from text_to_num import alpha2digit

from bot.conversation.reader.patterns import LARGEST_NUMBER
from bot.conversation.reader.vocabulary import Vocabulary

_SYMBOLS = str.maketrans(
    {"·": ".", "•": ".", "°": " degrees ", "º": " degrees ", "℃": " celsius ", "℉": " fahrenheit ", "½": ".5"}
    | {"&": " and ", "+": " and ", "@": " at ", "<": " under ", "→": " to ", "¿": ".", "¡": "."}
    | dict.fromkeys("👍👌🙏😊🙂☺😀😁😃😄🤗😘🥰👋❤♥💕💙💜💚💯", " ok ")
    | dict.fromkeys("✅✔☑", " ok ")
    | {"🩸": " blood ", "🫁": " lungs ", "🫀": " heart ", "👄": " lips ", "🔵": " blue ", "🌡": " temperature "}
    | {"🤮": " vomiting "}
    | dict.fromkeys("🚑🆘", " ambulance ")
    | dict.fromkeys(map(chr, [0, *range(0x1F3FB, 0x1F400)]), "")
)
_EMOJI = re.compile("[\u2600-\u2775\u2b00-\u2bff\U0001f1e6-\U0001faff]+")

# In order. "megadose" stands for 5,000 mg or more, "clock" for any time or date, and "garbled" for a slip in a number.
_NUMBER_FORMS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"(?<![\d.,])(?:[5-9]|[1-9]\d\d?),?\d{3} ?mg\b", " megadose "),
        (r"(?<=\d) ?(?:point|dot|punto|coma|con) ?(?=\d\b)", "."),
        (r"(?<=[\d%]) ?\(([a-z ]{1,12})\)", r" \1,"),
        (r"(?<=[\d%]) ?[-=]*> ?(?=\d)", " to "),
        (r"(?<=\d)/(?=\d\d ?%)", "-"),
        (r"(?<=\d) (?:and a half|y medio)", ".5"),
        (r"%? ?(?<![a-z])s[pa] ?[o0] ?2|(?<![a-z])o2(?!\d(?!\d))|(?<![\d:./-])02(?![\d:/]|\.\d)", " spo "),
        (r"(?<![\d.,/])(3[4-9]|4[0-3])[ .,:;'/-]{1,3}(\d)(?![\d:]| ?(?!deg|cel|gra)[a-z]{2})", r"\1.\2"),
        (r"(?<![\d.,])(\d{2,3}),(\d)(?![\d,])|(?<![\d.,])(3[4-9]|4[0-3]),(\d\d)(?!\d)", r"\1\3.\2\4"),
        (r"(?<![\d.])(?:[01]?\d|2[0-3])(?::[0-5]\d|\.[0-5]\d(?!\d))(?: ?[ap]m\b)?", " clock "),
        (r"(?<![\d./])(?:[0-2]?\d|3[01])[/.](?:0?\d|1[0-2])[/.]\d{2,4}\b", " clock "),
        (r"(?<![\d.])0\d{3,}(?: \d{3,})*", " 1000 "),
        (r"(?<![\w.])(?:\d(?:[a-z_]\.?\d+|[oli]{1,2}\b)|[oli]\d\d?\b|\d\d[oli]\b)", " garbled "),
        (r"(?<![\d.])([89]\d|100)\.([4-9]\d|1\d\d)(?![\d.]| ?(?:f\b|deg|%))", r"\1/\2"),
    ]
]
_ORDINAL = re.compile(r"(?<=\d)(?:st|nd|rd|th)\b")
_TENS_AND_DIGIT = re.compile(r"\b([3-9])0[ -]([1-9])\b")
_DIGIT = re.compile(r"\d")
_APOSTROPHE = re.compile(r"(?<=[a-z])['`\"](?=[a-z])|(?<=\d)'(?=s)|(?<=n)[;,?](?=t\b)")
_HEART = re.compile(r"\b(my|his|her) ?[❤♥💔]", re.IGNORECASE)
_LUNGS_LABEL = re.compile(r"🫁(?=[ :=]*\d)|(?<=[\d%]) ?🫁")
_HEART_LABEL = re.compile(r"[❤♥💓💗💖💙]\ufe0f?(?=[ :=]*\d)")
_MIXED = re.compile(r"\b(?:[a-z]+\d|\d[a-z])[a-z\d]*")
_NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+")
_LETTERS = re.compile(r"[a-z]+")
_TOKEN = re.compile(r"[a-z]+|\d+(?:\.\d+)?|[%/]|(?<![a-z])-|-(?![a-z])|(?:\.\.|[,;\n()])[,;.\s()]*|[.!?][.!?,\s]*")


def plain(text: str) -> str:
    text = _LUNGS_LABEL.sub(" oxygen ", _HEART_LABEL.sub(" pulse ", text))
    return anyascii(_EMOJI.sub(" emoji ", _HEART.sub(r"\1 heart ", text).translate(_SYMBOLS))).lower()


def names_in(text: str) -> set[str]:
    """The words that have a capital letter in the middle of a sentence."""
    return {name.lower() for name in _NAME.findall(text)}


class Split(NamedTuple):
    words: list[str]
    """Between two full stops."""
    values: dict[int, float]
    """The value of each word that is a number."""
    repaired: dict[str, str]
    question_marks: set[int]
    """Which of the full stops were typed as one."""


def split(text: str, language: Vocabulary) -> Split:
    """The words of plain text."""
    speller = language.speller
    text = _MIXED.sub(lambda word: speller.repair_digits(word[0]), _APOSTROPHE.sub("", text))
    repaired: dict[str, str] = {}

    def repair(match: re.Match[str]) -> str:
        word = speller.repair(typed := match[0])
        if word != typed and not speller.knows(typed):
            repaired[typed] = word
        return word

    text = _LETTERS.sub(repair, _ORDINAL.sub(" nth ", text))
    if not language.sets["NUMBER_WORD"].isdisjoint(_LETTERS.findall(text)):
        for code in language.codes:
            # A lone "one" is more often a pronoun than a number, so it stays a word.
            text = alpha2digit(text, code, threshold=2)
        text = _TENS_AND_DIGIT.sub(r"\1\2", text)
        text = _ORDINAL.sub(" nth ", anyascii(text.replace("ª", "th").replace("º", "th")))
    if _DIGIT.search(text):
        for pattern, replacement in _NUMBER_FORMS:
            text = pattern.sub(replacement, text)
    tokens = _flowing([_mark(token) for token in _TOKEN.findall(text) if token not in language.sets["NOISE"]], language)
    tokens = _join_compounds([".", *tokens, "."], language)
    question_marks = set()
    for at in range(1, len(tokens) - 1):
        if tokens[at] == "?":
            tokens[at] = "."
            question_marks.add(at)
        # In the creoles, and from learners, "no" after a pronoun is the "not" of a verb: "I no want".
        if tokens[at] == "no" and tokens[at - 1] in language.sets["PRONOUN"] and tokens[at + 1].isalpha():
            tokens[at] = "not"
    values = {at: float(token[:12]) for at, token in enumerate(tokens) if token[0].isdigit()}
    for at, value in values.items():
        tokens[at] = str(min(int(value), LARGEST_NUMBER))
    return Split(tokens, values, repaired, question_marks)


def _mark(token: str) -> str:
    if token[0] in ",;\n()" or token.startswith(".."):
        return ","
    if "?" in token:
        return "?"
    return "." if token[0] in ".!" else token


def _flowing(tokens: list[str], language: Vocabulary) -> list[str]:
    """Someone short of breath may put a stop after every word. Only one after a yes or a no means anything."""
    words, marks = tokens[::2], tokens[1::2]
    if len(words) < 2 or not {".", ",", "?"}.issuperset(marks) or not all(map(str.isalpha, words)):
        return tokens
    flowing = words[:1]
    for before, word in pairwise(words):
        apart = before in language.sets["YES_OR_NO"] and word not in language.sets["LACKED"]
        flowing += [".", word] if apart else [word]
    return flowing


def _join_compounds(tokens: list[str], language: Vocabulary) -> list[str]:
    longest: dict[int, tuple[int, str]] = {}
    stopped = ["." if token == "?" else token for token in tokens] if "?" in tokens else tokens
    for at, pattern in language.compounds.find(stopped):
        longest[at[0]] = max(longest.get(at[0], (0, "")), (at[-1], pattern.tag))
    joined, done = [], -1
    for start, token in enumerate(tokens):
        if start > done:
            done, word = longest.get(start, (start, token))
            joined.append(word)
    return joined

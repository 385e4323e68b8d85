"""The names that a vocabulary may use. Any other is a slip, and its words would never be heard."""

from bot.conversation.reader.reply import Topic
from scoring.answers import SCALES, DangerSign

_MEASURES = "spo2 pulse temperature breathing_rate"
_TABLES = {
    **dict.fromkeys(("sign", "hint", "matter", "trouble", "vital"), " ".join(DangerSign)),
    **{scale: " ".join([*options, "vague", "topic"]) for scale, options in SCALES.items()},
    "topic": " ".join(Topic),
    "worry": "listed named distress clue report",
    "context": "harmless well elsewhere mild called not_coming not_their_death",
    "doubt": """asking supposing denied_list statement long_ago other_time past_tense now present_tense participle again
        asking_by_mark joking slight grave complaint""",
    "grammar": "emphasis denial_after",
    "talk": "courtesy hedge concern aside about_other",
    "answer": "yes no meant_no meant_yes unsure wavering",
    "danger": "yes no partly",
    "consent": "yes no query asking",
    "option": "first second third fourth last past query out_of_ten none over",
    "label": _MEASURES,
    "unit": _MEASURES,
    "time": "now earlier before_today old",
    "number": """other limit withdrawn quoted replaces first oximeter range either dash seconds half_minute maybe_age
        dated about""",
    "intent": """stop stop_for_a_reason start help urgent wrong_number link skip check_in unwell correction sent_before
        breathless""",
    "device": "missing broken unusable declined",
}

TABLES = frozenset(_TABLES)
TAGS = frozenset(f"{table}.{name}" for table, names in _TABLES.items() for name in names.split())
"""Each kind of phrase, as "table.name"."""

_SETS = """
    AFTER_NO AFTER_NOT BEFORE_SIGN BESIDE_NUMBER BESIDE_OPTION BETWEEN_PAIR BINDS_NEXT CELSIUS CLAUSE_END DETERMINER
    EVERYDAY FILLER FINITE_VERB FIRST_PERSON IMPERSONAL INTRODUCES IN_LIST KEY LACKED LEADS MILDER NEGATIVE NO NOISE NOT
    NUMBER_WORD OPENING OR PERSONAL PHRASE_END PLAIN PLEASANTRY PRONOUN REMARKS ROUGHLY SENTENCE_END SUBJECT SYMPTOM
    THEN UNDENIABLE UNDER WELL YES_OR_NO
"""

SETS = frozenset(_SETS.split())
"""The sets that the code reads. A vocabulary may have others, if its own patterns or sets use them."""

"""The names that a vocabulary may use. Any other is a slip, and its words would never be heard."""

from scoring.answers import SCALES, DangerSign

_MEASURES = "spo2 pulse temperature breathing_rate"
_TABLES = {
    **dict.fromkeys(("sign", "topic", "trouble", "vital"), " ".join(DangerSign)),
    **{scale: " ".join([*options, "vague", "topic"]) for scale, options in SCALES.items()},
    "worry": "listed named distress report",
    "context": "harmless well elsewhere mild long_ago supposing present again come_true",
    "grammar": "emphasis denial_after",
    "talk": "courtesy hedge concern",
    "answer": "yes no meant_no meant_yes unsure wavering",
    "danger": "yes no partly",
    "consent": "yes no query asking",
    "option": "first second third fourth last past query out_of_ten none over",
    "label": _MEASURES,
    "unit": _MEASURES,
    "time": "now earlier before_today old",
    "number": "other limit withdrawn replaces range dash seconds half_minute maybe_age about",
    "intent": "stop start help wrong_number skip check_in unwell correction sent_before breathless",
    "device": "missing unusable declined",
}

TAGS = frozenset(f"{table}.{name}" for table, names in _TABLES.items() for name in names.split())
"""Each kind of phrase, as "table.name"."""

_SETS = """
    AFTER_NO AFTER_NOT BESIDE_NUMBER BETWEEN_PAIR BINDS_NEXT CELSIUS CLAUSE_END EVERYDAY FILLER FINITE_VERB INTRODUCES
    IN_LIST KEY LACKED LEADS NEGATIVE NO NOISE NOT NUMBER_WORD OPENING OR PHRASE_END PLEASANTRY PRONOUN REMARKS ROUGHLY
    SENTENCE_END SUBJECT SYMPTOM THEN UNDENIABLE UNDER WELL YES_OR_NO
"""

SETS = frozenset(_SETS.split())
"""The sets that the code reads. A vocabulary may have others, if its own patterns or sets use them."""

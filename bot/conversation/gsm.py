"""Fitting text to SMS. One character outside GSM-7 would more than halve what a segment holds."""

import math

from anyascii import anyascii

GSM_BASIC = frozenset(
    "\n\r !\"#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz"
    "£¥§¤¡¿èéùìòàäöñüåæøßÇØÅÆÉÄÖÑÜΔΦΓΛΩΠΨΣΘΞ"
)
GSM_DOUBLE = frozenset("^{}[]~|\\€")
GSM = GSM_BASIC | GSM_DOUBLE
TWO_SEGMENTS = 306


def to_gsm(text: str) -> str:
    if GSM.issuperset(text):
        return text
    return "".join(char if char in GSM else anyascii(char).replace("`", "'") for char in text)


def segments(text: str) -> int:
    if GSM.issuperset(text):
        units, alone, joined = len(text) + sum(char in GSM_DOUBLE for char in text), 160, 153
    else:
        units, alone, joined = len(text.encode("utf-16-le")) // 2, 70, 67
    return 1 if units <= alone else math.ceil(units / joined)

"""Countries where WhatsApp spells a number differently from the phone network."""

import re

_RESPELLINGS = [
    (re.compile(pattern, re.ASCII), other)
    for pattern, other in [
        # Mexico dropped the mobile 1 in 2019; WhatsApp kept it.
        (r"\+521(\d{10})", r"+52\1"),
        (r"\+52(\d{10})", r"+521\1"),
        # Argentina's mobiles take a 9 from abroad, which people leave out.
        (r"\+549(\d{10})", r"+54\1"),
        (r"\+54(\d{10})", r"+549\1"),
        # Brazil's mobiles gained a 9 that older accounts lack. Landlines start with 2 to 5 and never did.
        (r"\+55(\d\d)9([6-9]\d{7})", r"+55\1\2"),
        (r"\+55(\d\d)([6-9]\d{7})", r"+55\g<1>9\2"),
    ]
]


def other_spellings(number: str) -> list[str]:
    """The other E.164 forms under which a WhatsApp sender may have been enrolled."""
    return [match.expand(other) for pattern, other in _RESPELLINGS if (match := pattern.fullmatch(number))]

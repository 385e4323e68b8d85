"""Reads yes or no, and the choice of an option by its number or in words."""

from math import ceil

from bot.conversation.reader.doubts import Doubts
from bot.conversation.reader.parsed_text import ParsedText
from bot.conversation.reader.patterns import Hit
from scoring.answers import SCALES, Scale

ORDINALS = {"option.first": 1, "option.second": 2, "option.third": 3, "option.fourth": 4}
"""Numbers that are still words, as "one" is, or that are spelt as other words."""
TERSE_WORDS = 6
"""With the full stop at each end."""
QUALIFIER_REACH = 2
NO_IS_MILDEST = ("breathlessness", "fatigue", "fever", "aches")


def yes_to_danger(message: ParsedText, doubts: Doubts, names_a_sign: bool) -> bool | None:
    yes = _plain_yes(message) + [hit for hit in message.take("danger.yes") if hit.at[-1] not in doubts.supposed]
    no = message.take("answer.no") + message.take("danger.no")
    if message.hits("answer.wavering"):
        return None
    if yes:
        # Any yes stands, unless it is plainly taken back.
        return not _follows(message.take("answer.meant_no"), yes)
    if names_a_sign or message.hits("answer.unsure") or message.hits("danger.partly"):
        return None
    return False if no else None


def _plain_yes(message: ParsedText) -> list[Hit]:
    """A "no" after it does not deny a yes, as it would a symptom."""
    message.account_for(message.hits("answer.yes"))
    return message.hits("answer.yes")


def consents(message: ParsedText) -> bool | None:
    agreeing = message.places("consent.yes")
    yes, in_other_words = _plain_yes(message), message.take("consent.yes")
    no = [hit for hit in message.take("answer.no") if not (hit.at[0] in agreeing and message.words[hit.at[0]] == "no")]
    refusals = message.take("consent.no")
    if message.hits("answer.unsure") or message.hits("answer.wavering") or message.hits("consent.asking"):
        return None
    meant_no = message.take("answer.meant_no")
    # A no ends our texts, so it counts only with nothing beside it: not "No I'm his wife".
    declined = False if message.says_only(refusals + no + meant_no + yes + in_other_words) else None
    if refusals or _follows(meant_no, yes):
        return declined
    if _follows(message.take("answer.meant_yes"), no):
        return True
    # An "ok" or a "sure" agrees to nothing from inside a refusal, a question, or a sentence that we cannot follow.
    refusing = message.places("answer.no") if no else set()
    first_unknown = min(message.leftover("FILLER"), default=len(message.words))
    asked_from = min((hit.at[0] for hit in message.hits("consent.query")), default=len(message.words))
    yes += [
        hit
        for hit in in_other_words
        if hit.at[0] not in refusing and hit.at[0] < asked_from and (hit.at[0] < first_unknown or len(hit.at) > 1)
    ]
    return None if bool(yes) == bool(no) else bool(yes) or declined


def _follows(later: list[Hit], earlier: list[Hit]) -> bool:
    return bool(later and earlier) and max(hit.at[0] for hit in later) > max(hit.at[0] for hit in earlier)


def numbered_option(scale: str, message: ParsedText, withdrawn: set[int]) -> Scale | None:
    """The worst option whose number is given."""
    options = list(SCALES[scale])
    numbers = numbers_chosen(len(options), message, withdrawn)
    return options[max(numbers) - 1] if numbers else None


def numbers_chosen(count: int, message: ParsedText, withdrawn: set[int]) -> list[int]:
    """From a list of `count` options. There are none unless every number given is an option's."""
    numbers = [number for tag, number in ORDINALS.items() if message.take(tag)]
    numbers += [count] * bool(message.take("option.last"))
    if not message.values and not numbers:
        return []
    beside = message.sets["FILLER"]
    other = message.words_of("number.other") | withdrawn
    past = message.places("option.past")
    if not past.issuperset(message.values.keys() - other):
        other |= past
    doubtful: list[int] = []
    for at, value in message.values.items():
        # A number inside a sentence about something else is not a choice: "took 2 aspirin".
        before, after = (message.words[n] in beside or n in message.understood for n in (at - 1, at + 1))
        # Only the mildest option needs us to know the word before it, in a reply as short as "obvs 3".
        terse = value > 1 and len(message.words) <= TERSE_WORDS
        free = at == 1 or (after and (before or terse))
        if value < 10 and at not in other:
            (numbers if free else doubtful).append(ceil(value))
    if numbers and any(max(numbers) < number <= count for number in doubtful):
        return []
    if scale_of_ten := message.hits("option.out_of_ten"):
        message.understood.difference_update(scale_of_ten[0].at)
        return []
    return numbers if all(0 < number <= count for number in numbers) else []


def worded_option(scale: str, message: ParsedText) -> Scale | None:
    """The worst option that the words describe. A phrase inside a longer one does not count."""
    mildest = next(iter(SCALES[scale]))
    found = [(hit, option) for option in SCALES[scale] for hit in message.take(f"{scale}.{option}")]
    if scale in NO_IS_MILDEST:
        found += [(hit, mildest) for hit in message.take("answer.no") + message.take("option.none")]
    vague = {at for hit in message.take(f"{scale}.vague") for at in hit.span}
    message.account_for(message.hits(f"{scale}.topic"))
    if message.hits("answer.unsure"):
        vague.update(at for hit, option in found if option is mildest for at in hit.at)
    worst = list(SCALES[scale])[-1]
    over = message.places("option.over")
    found = [(hit, option) for hit, option in found if option is worst or not over.issuperset(hit.at)]
    reach: dict[int, int] = {}
    for hit, _ in found:
        for at in hit.at:
            reach[at] = max(reach.get(at, 0), len(hit.at))
    options = [
        (hit, option)
        for hit, option in found
        if not vague.issuperset(hit.at) and any(reach[at] == len(hit.at) for at in hit.at)
    ]
    best = max((option for _, option in options), key=lambda option: option.rank, default=None)
    if best is not worst and all(_is_qualified(hit, message) for hit, option in options if option is best):
        return None
    # "No, just a bit tired" says more than its "no".
    return None if vague and best is mildest and scale in NO_IS_MILDEST else best


def _is_qualified(hit: Hit, message: ParsedText) -> bool:
    """Whether a word that we do not know, just beside the phrase, could overturn it: "nary an ache"."""
    for edge, step in ((hit.at[0], -1), (hit.at[-1], 1)):
        # A message starts and ends with a full stop, so this never leaves it.
        for at in range(edge, edge + step * (QUALIFIER_REACH + 1), step):
            if message.words[at] in message.sets["CLAUSE_END"]:
                break
            if at not in message.understood and not message.knows(message.words[at]):
                return True
    return False


def mild_words(scale: str, message: ParsedText) -> set[int]:
    """Where the words are that describe any option but the worst."""
    return {at for option in list(SCALES[scale])[:-1] for at in message.places(f"{scale}.{option}")}

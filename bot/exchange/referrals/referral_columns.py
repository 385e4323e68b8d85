"""Which column of a referral file holds which of a patient's details."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from bot.exchange.referrals.referral_exclusions import (
    Reader,
    beside_a_number,
    heading_words,
    reader_for,
    text_reader_for,
)
from bot.exchange.referrals.referral_notes import PATIENT
from bot.exchange.tables.cells import header_key
from bot.exchange.tables.table import TableError

_NUMBER = "(number|num|no|nr)?"
# Whole headings, without their spaces and signs. "GP phone" and "Next of kin name" must match nothing.
SPELLINGS = {
    "name": "(full)?names?|patient|nameofpatient",
    "first_name": "(first|given|christian)names?|forenames?|first",
    "middle_name": "middlenames?",
    "surname": "surname|(last|family)name|last",
    "mobile": f"(mobile|mob|cell)(phone|tel|telephone|pager)?{_NUMBER}|(phone|tel|telephone){_NUMBER}(mobile|cell)",
    "phone": f"(contact|main|primary)?(phone|tel|telephone){_NUMBER}|contact(number|no)",
    "home_phone": f"(home(phone|tel|telephone)|landline(phone)?){_NUMBER}|home(number|no)"
    f"|(phone|tel|telephone){_NUMBER}(home|landline)",
    "preferred_phone": f"(preferred|best)(contact)?(phone|tel|telephone){_NUMBER}"
    "|(preferred|best)(contact)?(number|no)",
    "phone_type": "(main|primary)?(phone|telephone)type",
    "channel": "channel|(preferred)?(contact|communication)(method|by|via|preference)|preferred(channel|contact)"
    "|(preferred)?methodofcontact|smsorwhatsapp",
    "timezone": "timezone|tz",
    "date_of_birth": "dateofbirth(dob)?|dob|dofb|birthdate|birthday|born",
    "sex": "sex((assigned)?atbirth)?|birthsex|sexgender|gendersex",
    "gender": "gender|m(or)?f|f(or)?m|male(or)?female|female(or)?male",
    "diagnosis": "diagnosis|dx",
    "main_diagnosis": "(primary|main|working|referral)diagnosis",
    "hypertension": "(has|known|historyof)?(hypertension|hypertensive|htn|highbloodpressure|highbp)",
    "onset_date": "(dateof)?(symptoms?|illness)?onset(ofsymptoms)?(date)?"
    "|(dateof|date)?(symptoms?(start|started|began)|firstsymptoms?|startofsymptoms)(date|on)?",
    "has_oximeter": "(has|hasan?|owns?)?(pulse)?oximeter(athome|given|issued|supplied|provided)?|pulseox",
    "language": "(preferred)?language|lang",
    "main_language": "(first|main|primary|home)(spoken)?language(spoken)?|spokenlanguage|languagespoken",
    "prompt_times": "(prompt|checkin)times?",
    "pregnant": "(is|currently)?pregnant|pregnancy",
    "home_oxygen": "(on|uses)?(home(oxygen|o2)|(oxygen|o2)athome|ltot|longtermoxygen)(therapy)?",
    "shielding": "shielding|shielded|cev|clinicallyextremelyvulnerable",
    "risk_factors": "(other)?riskfactors?",
    "nhs_number": f"nhs{_NUMBER}",
    "ethnicity": "ethnicity|ethnic(group|origin|category)",
    "site": "site",
    "practice": "(gp)?(practice|surgery)(name)?",
    "address": "(home|full|postal)?address",
    **{f"address_{line}": f"(home)?addr(ess)?(line)?{line}" for line in range(1, 6)},
    "street": "(address)?street|streetaddress",
    "town": "(address|post)?town(city)?",
    "city": "(address)?city(town)?",
    "county": "(address)?county",
    "state": "(address)?state",
    "postcode": "(home|address)?(post(al)?code|zip(code)?)",
    "next_of_kin": "nextofkin|nok|emergencycontact",
    "usual_spo2": "(usual|baseline|normal)(resting)?(spo2|sp02|sao2|(o2|oxygen)?(sats?|saturations?)|o2|oxygen)"
    "(levels?|range)?((on)?(room)?air|atrest)?|(spo2|sats)(usual|baseline)",
    "not_for_admission": "(notfor|no|donot|avoid)(hospital)?(admission|admit|hospital|conveyance|convey|transfer)",
    "usually_confused": "(usually|normally|always)confused|(usual|baseline|chronic|longstanding)confusion"
    "|confusedatbaseline",
    "cannot_walk": "(cannot|cant|unableto)walk|immobile|nonambulant|(bed|chair)(bound|fast)",
    "fluid_limit": "(on)?fluids?(limit|limited|restriction|restricted)",
    "preferred_name": "preferred(first)?name|knownas|(likes|prefers)tobecalled|nickname",
    "calling_name": "(calling|called|knownas|knownby|chosen|familiar|preferred(fore|given))name(knownas)?|goesby"
    "|nameknown(as|by)|preferrednameknownas|knownas(preferred|calling)name",
    "interpreter": "(needs?|requires?)?(an)?(interpreter|interpretation|translator)(needed|required)?",
    "gp": "(registered|usual|named|own)?(gp|generalpractitioner|familydoctor)(name)?",
    "plan": "(care)?plan",
    "second_name": "(second|2nd)(contact(s?name)?|name)",
    "second_phone": f"(second|2nd)(contacts?)?(phone|tel|telephone|mobile){_NUMBER}|(second|2nd)contacts?(number|no)",
    "second_consent": "(second|2nd)(contacts?)?consent",
}
# Any number of these are kept in the plan's text, each under its heading. None of them changes what we do.
FOR_THE_PLAN = re.compile(
    r"(^|_)(dna_?c?p?r|dnr|cpr|resus\w*|respect|adrt|acp|tep|ceiling|escalation|advanced?_(care|decision|directive)"
    r"|end_of_life|eol|palliative|place_of_care|for_admission|care_plan|mobility|target|notes?|comments?|remarks?"
    r"|preferred_place|[pm]olst|code_status|lpa|power_of_attorney|(additional|other|further)_info(rmation)?)(_|$)"
)
# Each is used only where the file has no column for the field that it stands in for.
STAND_INS = {
    "gender": "sex",
    "practice": "site",
    "main_language": "language",
    "calling_name": "preferred_name",
    "main_diagnosis": "diagnosis",
}
NAME_PARTS = ("first_name", "middle_name", "surname")
PHONES = ("preferred_phone", "mobile", "phone", "home_phone")
"""A row's number is the first of these that is filled in, unless it is a landline and a later one is not."""
ADDRESS = ("address", "street", *(f"address_{n}" for n in range(1, 6)), "town", "city", "county", "state", "postcode")
QUALIFIABLE = {"name", *NAME_PARTS, *PHONES, "date_of_birth", "sex", "gender", "nhs_number", "language", "postcode"}
REQUIRED = {"name": "Name, or First name and Surname", "phone": "Phone", "date_of_birth": "Date of birth", "sex": "Sex"}
# A column that may well be one of these cannot be passed over, as each changes how a patient is watched.
NEAR_MISSES = {
    "pregnant": "pregnan|gestation|expecting",
    "home_oxygen": "ltot|(home|domiciliary|term|on|uses)_?(oxygen|o2)|(oxygen|o2)_(therapy|use)",
    "hypertension": "hypertens|htn|(high|raised)_(blood|bp)",
    "onset_date": "onset|(symptom|unwell|ill).*(date|start|since|began)|(date|day|first).*(symptom|unwell)",
}
CLINICAL = re.compile(
    r"(^|_)(allerg|asthma|bmi|bp|breath|cancer|cardi|ckd|clinical|co_?morb|condition|copd|dementia|diabet|diagnos"
    r"|disab|disease|drug|fever|frail|heart|history|htn|hypertens|immun|kidney|liver|ltot|lung|medic|meds|o2|obes"
    r"|onset|oximet|oxygen|pmh|pregnan|pressure|pulse|renal|resp(_|ir)|risk|sat(s|ur)|shield|smok|spo2|symptom"
    r"|temp(_|$|erature)|vaccin|vulnerab|weight)"
)
_ASIDES = re.compile(
    r"^(patients?|pt)_(s_)?|_(y_n|yes_no|m_f|f_m|optional|required|if_known|[dm]{2}_[dm]{2,3}_y{2,4}|yyyy_mm_dd)(?=_|$)"
)
# Words that say whose detail it is, or which, and not what it is: "Resident name", "PersonStatedGender", "Phone 1".
_QUALIFIERS = re.compile(
    rf"\b(({PATIENT}|citizen|customer|individual|subject)s?|s|of|the|their|stated|current|registered|recorded|legal"
    r"|official|administrative|phenotypic|main|primary|preferred|best|own|personal|day(time)?|evening|code|desc"
    r"|description|value|1) "
)
_KIN = re.compile(
    r"(?=.*\b(nok|next of kin|emergency contact) )((nok|next|of|kin|emergency|contact|patient|s|to|and|1|2|first|last"
    r"|full|(sur|fore)?name|relation(ship)?|mobile|mob|tel|(tele)?phone|home|work|number|no|details|address) )+"
)
_ANY_SPELLING = re.compile(
    f"(?:patient|perm|permanent)??(?:{'|'.join(f'(?P<{field}>{spellings})' for field, spellings in SPELLINGS.items())})"
)


@dataclass(frozen=True, slots=True)
class Layout:
    fields: dict[str, int]
    """The position of each field's column."""
    clinical: list[int]
    """Columns that we have no field for, but that a clinician would want to see."""
    unused: list[int]
    for_the_plan: list[int]
    kin: list[int]
    """More about the next of kin. It is kept as text, and they are never texted."""
    exclusions: dict[int, Reader]
    """How to tell from each column whether it rules a patient out."""

    def positions(self, *fields: str) -> list[int]:
        return [self.fields[field] for field in fields if field in self.fields]

    @property
    def notes(self) -> list[int]:
        return self.positions("plan") + self.for_the_plan


def field_of(heading: str) -> str | None:
    return _spelt(heading) or _spelt_with_qualifiers(heading)


def _spelt(heading: str) -> str | None:
    found = _ANY_SPELLING.fullmatch(_ASIDES.sub("", header_key(heading)).replace("_", ""))
    return found.lastgroup if found else None


def _spelt_with_qualifiers(heading: str) -> str | None:
    words = heading_words(heading)
    if re.fullmatch(f"({PATIENT}) ", words):
        return "name"
    field = _spelt(_QUALIFIERS.sub("", words))
    if field in QUALIFIABLE:
        return field
    field = _spelt(re.sub(f"^({PATIENT}) (s )?", "", words))
    return None if field == "state" else field  # "Client state" is no part of an address.


def lay_out(file_name: str, header: Sequence[str]) -> Layout:
    fields = _find_fields(file_name, header)
    _choose(fields)

    present = {"phone" if field in PHONES else field for field in fields}
    present |= {"name"} if {"first_name", "surname"} <= present else set()
    if missing := [title for field, title in REQUIRED.items() if field not in present]:
        seen = ", ".join(repr(heading[:40]) for heading in header[:30])
        raise TableError(f"{file_name}: it has no column for {'; '.join(missing)}. Its columns are {seen}.")

    keys = {index: header_key(heading) for index, heading in enumerate(header) if index not in fields.values()}
    exclusions = {index: reader for index in keys if (reader := reader_for(header[index]))}
    kin = [index for index in keys if _KIN.fullmatch(heading_words(header[index]))]
    keys = {index: key for index, key in keys.items() if index not in exclusions and index not in kin}
    in_words = [*keys, *(fields[field] for field in ("plan", "risk_factors", "state") if field in fields)]
    exclusions |= {index: text_reader_for(header[index]) for index in in_words}
    exclusions |= {fields[field]: beside_a_number for field in PHONES if field in fields}
    for index, key in keys.items():
        for field, pattern in NEAR_MISSES.items():
            if field not in fields and re.search(f"(^|_)({pattern})", key):
                raise TableError(
                    f"{file_name}: column {header[index]!r} may hold {field}, which changes how a patient is "
                    f"watched. If it does, rename it {field!r}. If not, add an empty column named {field!r}."
                )
    for_the_plan = [index for index, key in keys.items() if FOR_THE_PLAN.search(key)]
    clinical = [index for index, key in keys.items() if CLINICAL.search(key) and index not in for_the_plan]
    unused = [index for index in keys if index not in clinical + for_the_plan]
    return Layout(fields, clinical, unused, for_the_plan, kin, exclusions)


def _find_fields(file_name: str, header: Sequence[str]) -> dict[str, int]:
    """A heading with qualifiers is used only for what no plainer heading gives."""
    fields: dict[str, int] = {}
    for spelt in (_spelt, _spelt_with_qualifiers):
        taken = {*fields, *(stand_in for stand_in, field in STAND_INS.items() if field in fields)}
        if "name" in taken or {"first_name", "surname"} <= taken:
            taken |= {"name", *NAME_PARTS}
        has_phone = not taken.isdisjoint(PHONES)
        for index, heading in enumerate(header):
            if index in fields.values() or not (field := spelt(heading)) or field in taken:
                continue
            can_spare = spelt is not _spelt and (has_phone if field in PHONES else field not in (*REQUIRED, "gender"))
            if fields.setdefault(field, index) != index and not can_spare:
                raise TableError(
                    f"{file_name}: columns {header[fields[field]]!r} and {heading!r} both seem to hold "
                    f"{field}. Rename or delete one."
                )
    return fields


def _choose(fields: dict[str, int]) -> None:
    """Leave one column for each detail."""
    for stand_in, field in STAND_INS.items():
        if stand_in in fields:
            fields.setdefault(field, fields.pop(stand_in))
    if "name" in fields and "surname" in fields:  # Beside a surname, "Name" is the first name, or else says both again.
        fields.setdefault("first_name", fields.pop("name"))
    if "name" in fields:
        fields.pop("first_name", None)
        fields.pop("middle_name", None)

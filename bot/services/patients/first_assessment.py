"""RECAP-GP from a first assessment, as a guide to who needs monitoring."""

from collections.abc import Mapping
from typing import Any

from bot.services.patients import care
from bot.services.patients.details import Details, parse
from bot.services.patients.enrol import enrol
from bot.services.patients.matching import holding
from bot.services.patients.matching.verdicts import Held
from bot.services.service import Actor, Service
from bot.store.households import age_on
from scheduler.window import local_date
from scoring.answers import Answers, Profile
from scoring.triage import Assessment, assess


def judge(service: Service, details: Details, answers: Answers) -> Assessment:
    """As for someone with no oximeter, which is whom RECAP-GP was made for. Nothing is stored."""
    today = local_date(service.clock(), details.timezone or service.context.zone)
    profile = Profile(
        age=age_on(today, details.date_of_birth),
        sex=details.sex,
        hypertension=details.hypertension,
        has_oximeter=False,
        pregnant=details.pregnant,
        home_oxygen=details.home_oxygen,
        diagnosis=details.diagnosis,
    )
    return assess(profile, answers, service.context.protocol)


def enrol_assessed(service: Service, actor: Actor, given: Mapping[str, Any], answers: Answers) -> int:
    """The assessment is their first check-in: it sets their level, and pages, like any other."""
    with service.all_or_nothing() as joined:
        try:
            patient_id = enrol(joined, actor, given, ask_again=True)
        except Held as error:
            held = error  # Raised here, it would undo the hold.
            if answers.given():
                level = judge(service, parse(given, service.settings, service.clock()), answers).level
                with joined.transaction(actor) as tx:
                    holding.keep_assessment(tx, held.referral_id, answers, level)
        else:
            if answers.given():
                care.enter_check_in(joined, actor, patient_id, answers)
            return patient_id
    raise held

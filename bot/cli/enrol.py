"""`recap enrol`."""

from typing import Any

import click

from bot.cli.context import open_service
from bot.conversation.state import Channel
from bot.languages import standing
from bot.services.patients import enrol as enrolling
from bot.services.patients.matching.verdicts import Held
from bot.services.patients.reaching import surprises
from bot.services.records.viewing import find_patient
from bot.services.service import OPERATOR
from scoring.answers import Diagnosis, Sex


class NeedsDecision(click.ClickException):
    """A referral is held, so it is neither enrolled nor lost."""

    exit_code = 3


@click.command()
@click.option("--name", required=True)
@click.option("--phone", required=True)
@click.option("--date-of-birth", "--dob", "date_of_birth", required=True, metavar="YYYY-MM-DD")
@click.option("--sex", required=True, type=click.Choice([sex.value for sex in Sex], case_sensitive=False))
@click.option(
    "--onset-date",
    "--onset",
    "onset_date",
    metavar="YYYY-MM-DD",
    help="First day of symptoms. Default: today.",
)
@click.option(
    "--channel",
    type=click.Choice([channel.value for channel in Channel]),
    help="With voice, calls are automated. With telephone, staff ring. Default: sms, or voice for a landline.",
)
@click.option(
    "--diagnosis",
    type=click.Choice([diagnosis.value for diagnosis in Diagnosis], case_sensitive=False),
    help="With other, such as flu or RSV, there is no RECAP risk. Default: covid, which includes suspected.",
)
@click.option("--hypertension/--no-hypertension", default=None, help="If unknown, triage assumes it.")
@click.option("--has-oximeter/--no-oximeter", default=None, help="If unknown, the patient is asked.")
@click.option("--pregnant", is_flag=True)
@click.option("--home-oxygen", is_flag=True)
@click.option("--shielding/--no-shielding", default=None)
@click.option("--timezone", help="Default: the service's.")
@click.option("--language", help=f"A code or a name, such as pl or Polish. Default: en. {standing.offered()}")
@click.option(
    "--prompt-time", "prompt_times", multiple=True, metavar="HH:MM", help="Up to three. Default: the protocol's."
)
@click.option("--nhs-number")
@click.option("--risk-factors")
@click.option("--ethnicity")
@click.option("--site")
@click.option("--address")
@click.option("--next-of-kin")
def enrol(**given: Any) -> None:
    """Enrol one patient. The worker then sends their invitation.

    A likely match is held for staff to decide in the console, and the exit code is then 3.
    """
    with open_service() as service:
        try:
            patient_id = enrolling.enrol(service, OPERATOR, {**given, "prompt_times": given["prompt_times"] or None})
        except Held as held:
            raise NeedsDecision(str(held)) from None
        with service.database.reading() as db:
            patient = find_patient(db, patient_id)
    click.echo(f"Enrolled patient {patient_id}.")
    unexpected = surprises(given["channel"], patient.channel, patient.language, service.settings)
    for line in (*standing.cautions([patient.language]), *unexpected, *enrolling.past_the_window(service, patient)):
        click.echo(line, err=True)

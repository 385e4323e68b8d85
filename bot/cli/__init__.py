"""The `recap` command. Each subcommand is imported only when it is run, so that start-up stays quick."""

from importlib import import_module

import click

# name: (module in this package, attribute, summary)
COMMANDS = {
    "demo": ("demo", "demo", "Try a sample ward in the browser, with no account or settings."),
    "db": ("database", "db", "Create or migrate the database."),
    "serve": ("serve", "serve", "Run the web server and the scheduler."),
    "worker": ("serve", "worker", "Run the scheduler and senders alone."),
    "staff": ("staff", "staff", "Add, list and remove members of staff."),
    "token": ("tokens", "token", "Create, list and revoke API tokens."),
    "enrol": ("enrol", "enrol", "Enrol one patient."),
    "import": ("referrals", "import_referrals", "Enrol a CSV or Excel file of patients."),
    "export": ("export", "export", "Write patients, check-ins, alerts or the research file."),
    "report": ("report", "report", "Write the monthly report for commissioners."),
    "record": ("privacy", "record", "Print one patient's whole record, for an access request."),
    "erase": ("privacy", "erase", "Erase one patient for good."),
    "erasures": ("privacy", "erasures", "Say what the worker has yet to clear after erasures."),
    "retention": ("privacy", "retention", "Say what the retention period will remove."),
    "protocol": ("protocol", "protocol", "Start a protocol file, and see what it would change."),
    "language": ("language", "language", "List, start and check languages, and reword messages."),
    "templates": ("templates", "templates", "Print the WhatsApp templates to submit."),
    "recordings": ("recordings", "recordings", "Print what to record for calls in a language with no voice."),
    "doctor": ("doctor", "doctor", "Check the settings and connections."),
    "backup": ("backup", "backup", "Take a verified copy of the SQLite database."),
    "restore": ("backup", "restore", "Put a backup in place of the SQLite database."),
    "read": ("read", "read", "Show how replies are read."),
    "score": ("score", "score", "Score a file of patients, or one patient."),
    "validate": ("statistics.validate", "validate", "Check a model against outcomes."),
    "develop": ("statistics.develop", "develop", "Derive a new model."),
    "recalibrate": ("statistics.recalibrate", "recalibrate", "Fit a RECAP model to local outcomes."),
    "network": ("statistics.network", "network", "Test a recurrent network on daily check-ins."),
    "imputers": ("statistics.imputers", "imputers", "Compare ways to fill in missing values."),
}


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module, attribute, _ = COMMANDS[cmd_name]
        command: click.Command = getattr(import_module(f"{__name__}.{module}"), attribute)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, summary) for name, (_, _, summary) in COMMANDS.items()])


@click.group(cls=LazyGroup)
@click.version_option(package_name="recap-monitor")
def main() -> None:
    """Watch over COVID-19 patients at home, by SMS and WhatsApp."""

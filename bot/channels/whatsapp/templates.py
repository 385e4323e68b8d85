"""The WhatsApp templates that we can use, where they are configured.

Outside the 24 hours after a patient's last message WhatsApp carries only approved templates, so the welcome and
the prompt have one each. Buttons and lists need a template too, but no approval.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from bot.conversation.check_in.questions import MEASUREMENTS, Question
from bot.conversation.draft import Context

MAX_BUTTONS = 3
OPENING = {Question.CONSENT: "welcome", Question.DANGER: "prompt"}


@dataclass(frozen=True, slots=True)
class Template:
    """Variable 1 is the patient's name, or in an unapproved template the whole text. Variable 2 is the button tag."""

    key: str
    """Its name in TWILIO_WHATSAPP_TEMPLATES."""
    body: str
    buttons: tuple[tuple[str, str], ...]
    """Each one's title and id."""
    needs_approval: bool
    list_label: str

    def content(self) -> dict[str, Any]:
        """The body of a request to Twilio's Content API."""
        if len(self.buttons) <= MAX_BUTTONS:
            actions = [{"title": title, "id": id_} for title, id_ in self.buttons]
            types: dict[str, Any] = {"twilio/quick-reply": {"body": self.body, "actions": actions}}
        else:
            items = [{"item": title, "id": id_, "description": title} for title, id_ in self.buttons]
            types = {"twilio/list-picker": {"body": self.body, "button": self.list_label, "items": items}}
        return {
            "friendly_name": f"recap_{self.key.replace('.', '_')}",
            "language": self.key.partition(".")[0],
            # Twilio fills a missing variable with its sample, so the samples must do no harm.
            "variables": {"1": "there" if self.needs_approval else "...", "2": "0.0.sample"},
            "types": types,
        }


def template_key(language: str, question: Question, *, free_text: bool) -> str | None:
    name = question if free_text and question not in MEASUREMENTS else OPENING.get(question)
    return name and f"{language}.{name}"


def templates(context: Context, language: str) -> Iterator[Template]:
    def template(name: str, body: str, question: Question) -> Template:
        titles = context.words(language, f"buttons.{question}").split("|")
        values = ["yes", "no"] if question in OPENING else range(1, len(titles) + 1)
        buttons = tuple((title, f"{{{{2}}}}.{value}") for title, value in zip(titles, values, strict=True))
        label = context.words(language, "buttons.list")
        return Template(f"{language}.{name}", body, buttons, name in OPENING.values(), label)

    yield template("welcome", context.words(language, "ask.consent", name="{{1}}"), Question.CONSENT)
    greeting = context.words(language, "lead.prompt", name="{{1}}")
    yield template("prompt", f"{greeting}\n{context.words(language, 'ask.danger')}", Question.DANGER)
    for question in Question:
        if question not in MEASUREMENTS:
            yield template(question, "{{1}}", question)

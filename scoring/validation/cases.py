"""A patient's first check-in, as the RECAP models and the safety rules take it."""

from dataclasses import dataclass

from scoring.answers import Answers, Level, Profile
from scoring.recap import Model


@dataclass(frozen=True, slots=True)
class Case:
    profile: Profile
    answers: Answers
    held_at: Level | None = None
    """A level that a safety rule gave at the time, perhaps for a reason that these answers do not show."""

    @property
    def model(self) -> Model:
        return Model.GP if self.answers.resting_spo2 is None else Model.O2

    def is_complete_for(self, model: Model) -> bool:
        """With an answer missing, the triage risk is only a floor, and fitting to it would mislead."""
        other = self.answers.fatigue if model is Model.O2 else self.answers.fever
        return self.model is model and None not in (self.answers.breathlessness, other)


def what_is_lacking(model: Model) -> str:
    other = Model.GP if model is Model.O2 else Model.O2
    return f"no {model.upper()} risk (an answer is missing, or {other.upper()} applies)"


def section_name(model: Model) -> str:
    """The model's section of the protocol."""
    return model.replace("-", "_")

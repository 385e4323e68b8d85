"""RECAP-O2 and RECAP-GP, as published, in the form that the hospital scores take."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from scoring import findings as f
from scoring.answers import ADULT_AGE
from scoring.inputs import Between, Input
from scoring.protocol import Protocol, RiskModel
from scoring.recap import Model, Risk, band, recap_gp, recap_o2
from scoring.score import Result, ScoreModel, Term, probability


def recap_model(model: Model, protocol: Protocol) -> ScoreModel:
    if model is Model.O2:
        inputs: list[Input] = [f.AGE, f.SPO2, f.BREATHLESSNESS, f.FATIGUE]
        return _as_terms(model, partial(recap_o2, protocol=protocol), inputs, protocol.recap_o2, "with")
    inputs = [f.AGE, replace(f.SEX, unplaced=None), f.HYPERTENSION, f.BREATHLESSNESS, f.FEVER]
    return _as_terms(model, partial(recap_gp, protocol=protocol), inputs, protocol.recap_gp, "without")


def _as_terms(
    model: Model, risk: Callable[..., Risk], inputs: list[Input], settings: RiskModel, having: str
) -> ScoreModel:
    # The terms are independent, so each can be read off any patient who has that one value.
    anyone = {each.name: each.cases(None, ())[0] for each in inputs}

    def term(each: Input) -> Term:
        return Term(each, worth=lambda value: risk(**{**anyone, each.name: value}).terms[each.name])

    def result(worths: Sequence[float]) -> Result:
        chance = probability(sum(worths, settings.intercept))
        return Result(risk=chance, band=band(chance, settings).value)

    return ScoreModel(
        name=model.value,
        title=model.upper(),
        predicts="admission to hospital within 28 days of onset",
        meant_for=f"adults at home with COVID-19, {having} an oximeter",
        source="Espinosa-Gonzalez A, et al. Lancet Digital Health 2022;4:e646-56",
        terms=tuple(map(term, inputs)),
        gives=("risk", "band"),
        result=result,
        ages=Between(low=ADULT_AGE),
    )

"""The reports on the network and on the imputers."""

from collections.abc import Iterator, Mapping, Sequence
from textwrap import fill
from typing import TYPE_CHECKING

from scoring.validation.learned.folds import Prediction
from scoring.validation.learned.imputers import EQUATIONS, Error, ImputerComparison
from scoring.validation.learned.landmark import NO_CHECK_IN, not_at_home
from scoring.validation.learned.network import NetworkComparison
from scoring.validation.report.charts import GREY
from scoring.validation.report.document import Block, Caution, Chart, Section, Table, figure
from scoring.validation.report.shared import KNOWN_IN_TIME, too_good, who_was_analysed

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Reasons = Mapping[str, str]


def network_sections(result: NetworkComparison, left_out: Reasons, giveaways: Reasons) -> Iterator[Section]:
    at_home = result.at_home
    predictors = [
        f"{name} ({' / '.join(result.categories[name])})" if name in result.categories else name
        for name in result.predictors
    ]
    unused = f" Never recorded, or never varying: {', '.join(result.unused_predictors)}."
    yield Section(
        "Summary",
        [
            *too_good(max(each.auc.value for each in result.models), result.strongest),
            *_network_verdict(result),
            f"Each prediction is made at the end of day {at_home.landmark}, for a patient still at home, from their "
            f"check-ins up to then ({at_home.check_ins:,} in all). {not_at_home(at_home)}",
            *who_was_analysed(at_home.inclusion, NO_CHECK_IN),
            *_doubts(left_out, giveaways),
        ],
    )
    yield Section(
        "The models",
        [
            f"Predictors: {', '.join(predictors)}.{unused if result.unused_predictors else ''}",
            f"Cross-validated in {result.folds} folds: each patient is predicted by models that were scaled, tuned "
            "and fitted without them. The gain is over the last values.",
            *_predictions("Model", result.models),
        ],
    )


def _network_verdict(result: NetworkComparison) -> Iterator[Block]:
    network = result.models[-1]
    gains = {"the last values": network.auc_gain, "the last values and their slopes": result.network_gain_over_slopes}
    if network.auc.low <= 0.5:
        yield Caution("The network did no better than chance.")
        return  # A gain would mean nothing: cross-validation puts a useless model a little under chance.
    for inputs, gain in gains.items():
        if gain:
            verdict = (
                "better than" if gain.low > 0 else "worse than" if gain.high < 0 else "not clearly better or worse than"
            )
            yield (
                f"The network ranked patients {verdict} logistic regression on {inputs}: "
                f"a difference in AUC of {figure(gain, '.3f')}."
            )


def imputer_sections(
    result: ImputerComparison, left_out: Reasons, giveaways: Reasons, strongest: Sequence[str]
) -> Iterator[Section]:
    names = [each.model.name for each in result.imputers]
    yield Section(
        "Summary",
        [
            *too_good(max(each.model.auc.value for each in result.imputers), strongest),
            *who_was_analysed(result.inclusion),
            *_doubts(left_out, giveaways),
            f"{result.hidden_share:.0%} of each predictor's recorded values were hidden at random. In each of "
            f"{result.folds} folds, the imputers learned from the other patients and never saw the outcome.",
            *_imputer_verdicts(result),
        ],
    )
    yield Section(
        "Error in the hidden values",
        [
            "Lower is better. Values that are really missing may differ from these, which were hidden at random.",
            *_error_table("Numbers: error in SDs", names, [each.numbers for each in result.imputers], ".3f"),
            *_error_table("Categories: share wrong", names, [each.categories for each in result.imputers], ".1%"),
        ],
    )
    yield Section(
        "Effect on a model",
        [
            "Logistic regression on each imputer's completed table, hidden values included. "
            f"The gain is over {EQUATIONS}.",
            *_predictions(
                "Imputer",
                [each.model for each in result.imputers],
            ),
        ],
    )
    rows = [
        [
            each.name,
            f"{each.missing:,}",
            f"{each.hidden:,}",
            *(figure(each.errors[name], ".1%" if each.is_category else "#.3g") for name in names),
        ]
        for each in result.predictors
    ]
    yield Section(
        "Each predictor",
        [
            "The root mean square error in the predictor's own unit, or for a category the share that is wrong.",
            Table(["Predictor", "Missing", "Hidden", *map(_sentence, names)], rows),
        ],
    )


def _doubts(left_out: Reasons, giveaways: Reasons) -> Iterator[Block]:
    for name, reason in left_out.items():
        yield f"'{name}' is not a predictor: {reason}."
    for name, how in giveaways.items():
        yield Caution(f"'{name}' nearly gives the outcome: {how}. Check that it was known in time.")
    yield KNOWN_IN_TIME


def _imputer_verdicts(result: ImputerComparison) -> Iterator[str]:
    excess_by_measure = {
        "At restoring numbers": [each.numbers.excess if each.numbers else None for each in result.imputers],
        "At restoring categories": [each.categories.excess if each.categories else None for each in result.imputers],
    }
    for measure, excesses in excess_by_measure.items():
        if any(excesses):
            pairs = zip(result.imputers, excesses, strict=True)
            yield _winners(measure, [each.model.name for each, excess in pairs if excess and excess.high < 0])
    models = (each.model for each in result.imputers)
    yield _winners("For the model's AUC", [each.name for each in models if each.auc_gain and each.auc_gain.low > 0])


def _winners(measure: str, names: Sequence[str]) -> str:
    return f"{measure}, {' and '.join(names) or 'nothing'} did clearly better than {EQUATIONS}."


def _error_table(title: str, names: Sequence[str], errors: Sequence[Error | None], form: str) -> Iterator[Table]:
    pairs = zip(names, errors, strict=True)
    if rows := [[_sentence(name), figure(each.error, form), figure(each.excess, form)] for name, each in pairs if each]:
        yield Table(["Imputer", title, f"Excess over {EQUATIONS}"], rows)


def _predictions(title: str, models: Sequence[Prediction]) -> list[Block]:
    rows = [
        [_sentence(each.name), figure(each.auc, ".3f"), figure(each.brier, ".4f"), figure(each.auc_gain, ".3f")]
        for each in models
    ]
    return [Table([title, "AUC", "Brier score", "Gain in AUC"], rows), _auc_chart(models)]


def _auc_chart(models: Sequence[Prediction]) -> Chart:
    def draw(axes: "Axes") -> None:
        for row, each in enumerate(models):
            axes.plot([each.auc.low, each.auc.high], [row, row], color="C0")
            axes.plot(each.auc.value, row, "s", color="C0")
        axes.axvline(0.5, linestyle=":", color=GREY)
        axes.set_yticks(range(len(models)), [fill(_sentence(each.name), 20) for each in models])
        axes.set(title="Cross-validated AUC", xlabel="0.5 is chance", ylim=(len(models) - 0.5, -0.5))

    return Chart("Each cross-validated AUC with its 95% interval.", draw, 1.2 + len(models) / 2)


def _sentence(name: str) -> str:
    return name[0].upper() + name[1:]

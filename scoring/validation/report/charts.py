"""The charts. Lines differ in dash as well as colour, so that they survive a black-and-white printer."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from scoring.validation.bands import Banding
from scoring.validation.calibration import CURVE_POINTS, Decile
from scoring.validation.data import Floats
from scoring.validation.decision import NetBenefit
from scoring.validation.estimate import Estimate
from scoring.validation.report.document import Chart
from scoring.validation.shapes import Shape

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.axis import Axis

GREY = "#6b7780"
LONGEST_LABEL = 24


def roc_chart(alarmed: Floats, caught: Floats, banding: Banding | None = None, form: str = ".1%") -> Chart:
    """`form` is the format of a cut-point."""

    def draw(axes: "Axes") -> None:
        axes.plot(alarmed, caught, label="This score")
        axes.plot([0, 1], [0, 1], ":", color=GREY, label="Chance")
        for cut, marker in zip(banding.cut_points if banding else (), "so", strict=False):
            if cut.sensitivity and cut.specificity:
                label = f"{cut.band.capitalize()} from {cut.at:{form}}"
                axes.plot(
                    1 - cut.specificity.value, cut.sensitivity.value, marker, color="C1", label=label, clip_on=False
                )
        axes.set(title="ROC curve", xlabel="False alarms (1 - specificity)")
        axes.set(ylabel="Events caught (sensitivity)", xlim=(0, 1), ylim=(0, 1.01))
        _finish(axes, axes.xaxis, axes.yaxis)

    return Chart("ROC curve: the share of events caught against the share of false alarms, with any cut-points.", draw)


def calibration_chart(predicted: Floats, observed: Mapping[str, Floats], deciles: Sequence[Decile]) -> Chart:
    def draw(axes: "Axes") -> None:
        for (label, curve), dash in zip(observed.items(), ("-", "--"), strict=False):
            axes.plot(predicted, curve, dash, marker="o" if len(predicted) < CURVE_POINTS else "", label=label)
        _plot_deciles(axes, deciles, "Each tenth, with its 95% interval", "s", "#1d2429")
        _calibration_axes(axes)

    return Chart("Calibration plot: observed against predicted risk, smoothed and by tenths with intervals.", draw)


def recalibration_chart(before: Sequence[Decile], after: Sequence[Decile]) -> Chart:
    def draw(axes: "Axes") -> None:
        _plot_deciles(axes, before, "Now, with 95% intervals", "s", "C0")
        _plot_deciles(axes, after, "Recalibrated", "^", "C1")
        _calibration_axes(axes)

    return Chart("Calibration plot: observed against predicted risk by tenths, now and recalibrated.", draw)


def shape_chart(shape: Shape) -> Chart:
    def draw(axes: "Axes") -> None:
        at, ratios = [each.at for each in shape.points], [each.odds_ratio for each in shape.points]
        axes.plot(at, [each.value for each in ratios], label=f"Compared with {shape.reference:g}, the median")
        ends = [each.low for each in ratios], [each.high for each in ratios]
        axes.fill_between(at, *ends, alpha=0.2, linewidth=0, label="95% interval")
        axes.axhline(1, linestyle=":", color=GREY)
        axes.set(title=f"The effect of {shape.predictor}", xlabel=shape.predictor, ylabel="Odds ratio", yscale="log")
        low, high = axes.get_ylim()
        axes.yaxis.set_major_formatter(lambda value, _: f"{value:g}")
        axes.yaxis.set_minor_formatter(
            lambda value, _: f"{value:g}" if high < 100 * low and f"{value:e}"[0] in "25" else ""
        )
        _finish(axes)

    return Chart(f"The odds ratio at each value of {shape.predictor}, compared with its median.", draw, 3.4)


def decision_chart(curve: Sequence[NetBenefit], event_rate: float) -> Chart:
    def draw(axes: "Axes") -> None:
        shown = [point for point in curve if point.threshold <= max(0.2, 4 * event_rate)]
        thresholds = [point.threshold for point in shown]
        axes.plot(thresholds, [100 * point.model for point in shown], label="Act on the score")
        axes.plot(thresholds, [100 * point.treat_all for point in shown], "--", label="Act on everyone")
        axes.axhline(0, linestyle=":", color=GREY, label="Act on nobody")
        axes.set(title="Decision curve", xlabel="Risk at which you would act")
        axes.set(ylabel="Net benefit per 100 patients", ylim=(-20 * event_rate, 110 * event_rate))
        _finish(axes, axes.xaxis)

    return Chart("Decision curve: the net benefit of acting on the score, on everyone or on nobody.", draw)


def forest_chart(title: str, sites: Sequence[tuple[str, Estimate]], pooled: Estimate) -> Chart:
    def draw(axes: "Axes") -> None:
        rows = [*sites, ("Pooled", pooled)]
        for row, (_, estimate) in enumerate(rows):
            colour, marker = ("C1", "D") if row == len(sites) else ("C0", "s")
            axes.plot([estimate.low, estimate.high], [row, row], color=colour)
            axes.plot(estimate.value, row, marker, color=colour)
        axes.axvline(pooled.value, linestyle=":", color=GREY)
        labels = [name if len(name) <= LONGEST_LABEL else name[:LONGEST_LABEL] + "…" for name, _ in rows]
        axes.set_yticks(range(len(rows)), labels)
        axes.set(title=title, ylim=(len(rows) - 0.5, -0.5))

    return Chart(f"Forest plot of each site's {title}, and the pooled estimate.", draw, 1.2 + len(sites) / 4)


def _calibration_axes(axes: "Axes") -> None:
    top = min(1.05 * max(axes.dataLim.x1, axes.dataLim.y1), 1)
    axes.plot([0, top], [0, top], ":", color=GREY, label="Perfect")
    axes.set(title="Calibration", xlabel="Predicted risk", ylabel="Observed risk", xlim=(0, top), ylim=(0, top))
    _finish(axes, axes.xaxis, axes.yaxis)
    axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.15), ncols=2)  # An interval can reach any corner.


def _plot_deciles(axes: "Axes", deciles: Sequence[Decile], label: str, marker: str, colour: str) -> None:
    points = [(each.predicted, each.observed) for each in deciles if each.observed]
    predicted, observed, low, high = zip(*((at, each.value, each.low, each.high) for at, each in points), strict=True)
    axes.vlines(predicted, low, high, color=colour, linewidth=1)
    axes.plot(predicted, observed, marker, color=colour, markersize=4, label=label)


def _finish(axes: "Axes", *in_percent: "Axis") -> None:
    for axis in in_percent:
        axis.set_major_formatter(lambda value, _: f"{100 * value:.3g}%")
    axes.legend()

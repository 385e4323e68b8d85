"""Internal validation: how much better a model looks on its own patients than it will on new ones.

Harrell FE, Lee KL, Mark DB. Statistics in Medicine 1996;15:361-87.
"""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from scoring.validation.calibration import smoothed_calibration
from scoring.validation.data import DataError, Flags, Floats, Progress, silently, stacked
from scoring.validation.design import Design
from scoring.validation.discrimination import dense_ranks, share_below
from scoring.validation.plan import Plan
from scoring.validation.refit import Sample, refit, risk_from
from scoring.validation.selection import Selection, select

MEASURES = ("auc", "brier", "mcfadden_r_squared", "calibration_intercept", "calibration_slope")
MOST_FAILED_SHARE = 0.1
CURVE_BINS = 10


@dataclass(frozen=True)
class Corrected:
    apparent: float
    optimism: float
    corrected: float
    bootstrap_error: float
    """The standard error of the optimism that comes of using only so many resamples."""


@dataclass(frozen=True)
class InternalValidation:
    resamples: int
    failed: int
    measures: dict[str, Corrected]
    selected_share: dict[str, float]
    calibration_curve: tuple[Floats, Floats, Floats] | None
    """Predicted risk; observed risk, apparent and corrected."""


def bootstrap(
    design: Design,
    final: Selection,
    start: Floats,
    plan: Plan,
    rng: np.random.Generator,
    progress: Progress = silently,
) -> InternalValidation:
    """Repeat the whole selection on each resample, and score the result there and on the original."""
    outcome, size = design.outcome, len(design.outcome)
    everyone, final_logits = np.ones(size), final.logits(design)
    risk = risk_from(final_logits)
    edges = np.unique(np.quantile(risk, np.arange(1, CURVE_BINS) / CURVE_BINS))
    optimisms, residuals = [], np.zeros((2, 2, len(edges) + 1))
    selected: Counter[str] = Counter()
    for resample in progress(range(plan.bootstraps), "Bootstrapping"):
        counts = np.bincount(rng.integers(size, size=size), minlength=size).astype(float)
        # Resamples take turns with the completed copies. Their mean would hide the doubt in what was imputed.
        copy = [resample % len(risk)]
        if not 0 < counts @ outcome < size:
            continue
        try:
            selection = select(design, counts, start, plan)
            logits = replace(selection, coefficients=selection.coefficients[copy]).logits(design)
            line = _calibration_line(logits, outcome) if selection.terms else (np.nan, np.nan)
        except (DataError, np.linalg.LinAlgError):
            continue
        trials = [(logits[copy], outcome, counts), (logits, outcome, everyone)]
        optimisms.append([*(_accuracy(*trials[0]) - _accuracy(*trials[1])), 0 - line[0], 1 - line[1]])
        residuals += [_binned_residuals(edges, *trial) for trial in trials]
        selected.update(term.name for term in selection.terms)

    failed = plan.bootstraps - len(optimisms)
    if failed > MOST_FAILED_SHARE * plan.bootstraps:
        raise DataError(f"Too few events for so many predictors: {failed} of {plan.bootstraps} resamples gave no fit.")
    apparent = [*_accuracy(final_logits, outcome, everyone), *([0, 1] if final.terms else [])]
    return InternalValidation(
        len(optimisms),
        failed,
        {
            name: _corrected(value, each[~np.isnan(each)])
            for name, value, each in zip(MEASURES, apparent, np.array(optimisms).T, strict=False)
            if not np.isnan(each).all()
        },
        {term.name: selected[term.name] / len(optimisms) for term in design.terms},
        _corrected_curve(risk, outcome, edges, residuals) if final.terms else None,
    )


def _corrected(apparent: float, optimisms: Floats) -> Corrected:
    optimism, error = float(optimisms.mean()), float(optimisms.std() / np.sqrt(len(optimisms)))
    return Corrected(float(apparent), optimism, float(apparent - optimism), error)


def _accuracy(logits: Floats, outcome: Flags, counts: Floats) -> Floats:
    """The AUC, Brier score and McFadden's R-squared, averaged over the copies."""
    shares = counts / len(outcome)
    events, others = shares * outcome, shares * ~outcome
    rate = events.sum()
    auc = sum(events @ share_below(dense_ranks(copy), others) for copy in logits) / len(logits) / rate
    miss = np.abs(outcome - risk_from(logits))
    log_likelihood = shares @ np.log(np.maximum(1 - miss, 1e-15)).mean(axis=0)
    null_log_likelihood = rate * np.log(rate) + (1 - rate) * np.log(1 - rate)
    return np.array([auc, shares @ (miss**2).mean(axis=0), 1 - log_likelihood / null_log_likelihood])


def _calibration_line(logits: Floats, outcome: Flags) -> tuple[float, float]:
    sample = Sample(np.stack([np.ones_like(logits), logits], axis=1), outcome.astype(float), np.ones(len(outcome)))
    intercept, slope = refit(sample, np.tile([0.0, 1.0], (len(logits), 1)))[0].mean(axis=0)
    return intercept, slope


def _binned_residuals(edges: Floats, logits: Floats, outcome: Flags, counts: Floats) -> Floats:
    """For each bin of risk: observed less predicted events, and patients."""
    risk = risk_from(logits)
    bins = np.searchsorted(edges, risk).ravel()
    parts = (outcome - risk, np.ones_like(risk))
    return np.array([np.bincount(bins, (part * counts).ravel(), len(edges) + 1) for part in parts])


def _corrected_curve(risk: Floats, outcome: Flags, edges: Floats, residuals: Floats) -> tuple[Floats, Floats, Floats]:
    predicted, observed = smoothed_calibration(*stacked(risk, outcome))
    bins = np.searchsorted(edges, risk).ravel()
    used = [each for each in np.unique(bins) if residuals[0, 1, each]]
    on_resamples, on_original = residuals[:, 0, used] / residuals[:, 1, used]
    centres = [risk.ravel()[bins == each].mean() for each in used]
    optimism = np.interp(predicted, centres, on_resamples - on_original) if used else 0
    return predicted, observed, (observed - optimism).clip(0, 1)

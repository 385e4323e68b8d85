"""A category in which every patient had the same outcome has no odds ratio, so it joins another."""

from dataclasses import replace

import numpy as np

from scoring.validation.data import Floats, Variable


def merge_categories(predictor: Variable, outcomes: Floats) -> tuple[Variable, list[str]]:
    """With a sentence for each merger. On a scale it joins the next milder answer; otherwise the smallest category."""
    counted = predictor.known & ~np.isnan(outcomes)
    positions, size = predictor.values[counted].astype(int), len(predictor.categories)
    patients, events = np.bincount(positions, minlength=size), np.bincount(positions, outcomes[counted], size)
    groups, said = [[position] for position in range(size) if patients[position]], []

    def label(group: list[int]) -> str:
        return " or ".join(predictor.categories[position] for position in sorted(group))

    def count(group: list[int]) -> int:
        return int(patients[group].sum())

    while len(groups) > 1 and (sparse := [each for each in groups if events[each].sum() in (0, count(each))]):
        group = min(sparse, key=count)
        place = groups.index(group)
        groups.remove(group)
        partner = groups[max(place - 1, 0)] if predictor.ordered else min(groups, key=count)
        said.append(
            f"'{label(group)}', in which {events[group].sum():,.0f} of {count(group):,} had the event, "
            f"joined '{label(partner)}'"
        )
        partner.extend(group)
        groups.sort(key=min)

    values = np.full_like(predictor.values, np.nan)
    for position, group in enumerate(groups):
        values[np.isin(predictor.values, group)] = position
    return replace(predictor, values=values, categories=tuple(map(label, groups))), said

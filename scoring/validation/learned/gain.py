"""GAIN: a generator fills the gaps, and learns from a discriminator that tries to tell which cells were filled.

Yoon J, Jordon J, van der Schaar M. GAIN: Missing Data Imputation using Generative Adversarial Nets. ICML 2018.

In the paper the generator is scored on copying values that it can see. On a table of few columns it then does worse
than the mean. So here some recorded cells are withheld from it at each step, and it is scored on those too.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

import equinox as eqx
import jax
import jax.numpy as jnp
import numpy as np
import optax

from scoring.validation.data import Flags, Floats, Variable

HIDDEN_UNITS = 32
BATCH_PATIENTS = 128
ROUNDS = 20
STEPS_PER_ROUND = 100
HINT_SHARE = 0.9
WITHHELD_SHARE = 0.2
RECONSTRUCTION_WEIGHT = 100
NOISE = 0.01

Layers = Any
OPTIMISER = optax.adam(0.003)


class Batch(NamedTuple):
    values: Any
    known: Any
    inputs: Any
    """What the generator sees: the values that are shown, and noise."""
    shown: Any
    hinted: Any


def by_gain(predictors: Sequence[Variable], training: Flags, seed: int) -> list[Variable]:
    rng = np.random.default_rng(seed)
    blocks = [_encode(each, training) for each in predictors]
    # A category's columns are missing together, so they are hinted and withheld together.
    owner = np.repeat(np.arange(len(blocks)), [block.shape[1] for block in blocks])
    table = np.hstack(blocks).astype(np.float32)
    known = ~np.isnan(table)
    table = np.nan_to_num(table)

    def with_noise(values: Any, shown: Any) -> Any:
        return np.where(shown, values, NOISE * rng.random(values.shape, np.float32))

    players = _start(seed, len(owner))
    for _ in range(ROUNDS):
        rows = rng.choice(np.flatnonzero(training), (STEPS_PER_ROUND, BATCH_PATIENTS))
        to_hint, to_withhold = rng.random((2, *rows.shape, len(blocks)), np.float32)[..., owner]
        shown = known[rows] & (to_withhold >= WITHHELD_SHARE)
        batches = Batch(table[rows], known[rows], with_noise(table[rows], shown), shown, to_hint < HINT_SHARE)
        players = _steps(players, batches)
    (generator, _), _ = players
    generated = np.asarray(_generate(generator, with_noise(table, known), known), dtype=float)
    return [_decode(each, training, generated[:, owner == position]) for position, each in enumerate(predictors)]


def _encode(predictor: Variable, training: Flags) -> Floats:
    """A number from 0 to 1 over its range in training, or a column for each category."""
    values = predictor.values[:, None]
    if predictor.categories:
        return np.where(np.isnan(values), np.nan, values == np.arange(len(predictor.categories)))
    low, span = _range(predictor, training)
    return (values - low) / (span or 1)


def _decode(predictor: Variable, training: Flags, block: Floats) -> Variable:
    low, span = _range(predictor, training)
    guesses = block.argmax(axis=1) if predictor.categories else low + span * block[:, 0]
    return replace(predictor, values=np.where(predictor.known, predictor.values, guesses))


def _range(predictor: Variable, training: Flags) -> tuple[float, float]:
    seen = predictor.values[training & predictor.known]
    return float(seen.min()), float(np.ptp(seen))


@partial(jax.jit, static_argnums=1)
def _start(seed: int, columns: int) -> list[tuple[Layers, Any]]:
    """The generator and the discriminator, each with its optimiser's state."""
    sizes = list(pairwise((2 * columns, HIDDEN_UNITS, HIDDEN_UNITS, columns)))

    def layers(key: Any) -> Layers:
        keys = jax.random.split(key, len(sizes))
        return [eqx.nn.Linear(*size, key=each) for size, each in zip(sizes, keys, strict=True)]

    return [(each, OPTIMISER.init(each)) for each in map(layers, jax.random.split(jax.random.key(seed)))]


def _logits(layers: Layers, values: Any, flags: Any) -> Any:
    signal = jnp.hstack([values, flags])
    for layer in layers[:-1]:
        signal = jax.nn.relu(jax.vmap(layer)(signal))
    return jax.vmap(layers[-1])(signal)


@jax.jit
def _generate(generator: Layers, values: Any, known: Any) -> Any:
    return jax.nn.sigmoid(_logits(generator, values, known))


def _losses(generator: Layers, discriminator: Layers, batch: Batch) -> tuple[Any, Any]:
    """The generator's and the discriminator's. Only the cells with no hint are a test of either."""
    values, known, inputs, shown, hinted = batch
    generated = _generate(generator, inputs, shown)
    verdicts = _logits(discriminator, jnp.where(shown, values, generated), jnp.where(hinted, shown, 0.5))

    def mean(cells: Any, among: Any) -> Any:
        return jnp.sum(cells * among) / jnp.maximum(among.sum(), 1)

    found_out = mean(jax.nn.softplus(-verdicts) * ~shown, ~hinted)
    return (
        found_out + RECONSTRUCTION_WEIGHT * mean((generated - values) ** 2, known),
        mean(optax.sigmoid_binary_cross_entropy(verdicts, shown), ~hinted),
    )


@jax.jit
def _steps(players: list[tuple[Layers, Any]], batches: Batch) -> Any:
    def improved(layers: Layers, state: Any, loss: Any) -> tuple[Layers, Any]:
        updates, state = OPTIMISER.update(jax.grad(loss)(layers), state)
        return optax.apply_updates(layers, updates), state

    def step(players: list[tuple[Layers, Any]], batch: Batch) -> tuple[Any, None]:
        generator, discriminator = players
        discriminator = improved(*discriminator, lambda layers: _losses(generator[0], layers, batch)[1])
        generator = improved(*generator, lambda layers: _losses(layers, discriminator[0], batch)[0])
        return [generator, discriminator], None

    return jax.lax.scan(step, players, batches)[0]

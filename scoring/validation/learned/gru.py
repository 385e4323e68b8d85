"""A small recurrent network (a gated recurrent unit) that reads a patient's days in order and gives a risk.

Every batch has one shape, so that JAX compiles each function once for all the folds.
"""

from functools import partial
from typing import Any

import equinox as eqx
import jax
import jax.numpy as jnp
import numpy as np
import optax
from scipy.special import expit, logit

from scoring.validation.data import Flags, Floats, Indices
from scoring.validation.learned.folds import patient_folds

HIDDEN_UNITS = 16
LEARNING_RATE = 0.01
PENALTIES = (0.0003, 0.003)
MEMBERS = 3
STOPPING_FOLDS = 5
BATCH_PATIENTS = 128
STEPS_PER_CHECK = 20
MOST_CHECKS = 100
PATIENCE_CHECKS = 5

Network = Any
OPTIMISER = optax.chain(optax.clip_by_global_norm(1.0), optax.adam(LEARNING_RATE))


def network_risks(training: Floats, outcome: Flags, held_out: Floats, seed: int) -> Floats:
    """From patients x days x inputs. The mean of several networks, each stopped on a different fifth of `training`.

    The penalty is the one with the least loss on those fifths.
    """
    rng = np.random.default_rng(seed)
    splits = patient_folds(outcome, STOPPING_FOLDS, seed)[:MEMBERS]
    inputs = training.astype(np.float32)
    grid = [[_train(inputs, outcome, *split, penalty, rng) for split in splits] for penalty in PENALTIES]
    best = min(grid, key=lambda members: sum(loss for loss, _ in members))
    return np.asarray(np.mean([expit(_logits(network, held_out)) for _, network in best], axis=0))


def _train(
    inputs: Any, outcome: Flags, fitting: Indices, stopping: Indices, penalty: float, rng: np.random.Generator
) -> tuple[float, Network]:
    """The network as it was when its loss on the `stopping` patients was least, and that loss."""
    network, state = _start(rng.integers(2**31), logit(outcome[fitting].mean()), inputs.shape[2])
    stopping_inputs, signs = inputs[stopping], np.where(outcome[stopping], -1, 1)
    best, best_check = (np.inf, network), 0
    for check in range(MOST_CHECKS):
        batches = rng.choice(fitting, (STEPS_PER_CHECK, BATCH_PATIENTS))
        network, state = _steps(network, state, inputs[batches], outcome[batches], penalty)
        loss = float(np.logaddexp(0, signs * _logits(network, stopping_inputs)).mean())
        if loss < best[0]:
            best, best_check = (loss, network), check
        elif check - best_check >= PATIENCE_CHECKS:
            break
    return best


def _logits(network: Network, inputs: Any) -> Floats:
    padded = np.pad(inputs.astype(np.float32), [(0, -len(inputs) % BATCH_PATIENTS), (0, 0), (0, 0)])
    batches = np.split(padded, len(padded) // BATCH_PATIENTS)
    return np.concatenate([_forward(network, batch) for batch in batches], dtype=float)[: len(inputs)]


@partial(jax.jit, static_argnums=2)
def _start(seed: int, usual_logit: float, inputs: int) -> tuple[Network, Any]:
    first, second = jax.random.split(jax.random.key(seed))
    head = eqx.nn.Linear(HIDDEN_UNITS, 1, key=second)
    head = eqx.tree_at(lambda layer: layer.bias, head, jnp.full(1, usual_logit, jnp.float32))
    network = eqx.nn.GRUCell(inputs, HIDDEN_UNITS, key=first), head
    return network, OPTIMISER.init(network)


@jax.jit
def _forward(network: Network, batch: Any) -> Any:
    cell, head = network

    def read_day(memory: Any, day: Any) -> tuple[Any, None]:
        return jax.vmap(cell)(day, memory), None

    memory, _ = jax.lax.scan(read_day, jnp.zeros((len(batch), HIDDEN_UNITS)), batch.swapaxes(0, 1))
    return jax.vmap(head)(memory)[:, 0]


@jax.jit
def _steps(network: Network, state: Any, inputs: Any, outcomes: Any, penalty: float) -> Any:
    def loss(network: Network, batch: Any, outcome: Any) -> Any:
        cell, head = network
        size = sum(jnp.sum(weights**2) for weights in (cell.weight_ih, cell.weight_hh, head.weight))
        return optax.sigmoid_binary_cross_entropy(_forward(network, batch), outcome).mean() + penalty * size

    def step(carried: tuple[Network, Any], batch: tuple[Any, Any]) -> tuple[Any, None]:
        network, state = carried
        updates, state = OPTIMISER.update(jax.grad(loss)(network, *batch), state)
        return (optax.apply_updates(network, updates), state), None

    return jax.lax.scan(step, (network, state), (inputs, outcomes))[0]

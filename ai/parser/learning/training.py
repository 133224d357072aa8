"""Fits the network to the examples. The same corpus and seed give the same weights."""

import gc
import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import chain
from multiprocessing import get_context
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax

from ai.parser.learning.batches import CLAUSES, ROW_LENGTH, ROWS, WORDS, Batches, names_in
from ai.parser.learning.corpus import Example
from ai.parser.learning.linear import fit_linear
from ai.parser.learning.variation import Sample
from ai.parser.tagging.labels import NO_ROLE, group_of
from ai.parser.tagging.network import LAYERS, Array, Network, Step
from ai.parser.tagging.weights import Names

Arrays = dict[str, Array]

_VECTOR, _STATE, _HIDDEN = 64, 80, 160
_LEARNING_RATE, _DECAY, _DROPPED = 4.5e-3, 0.1, 0.14
_MUON_RATE = 4.0  # times that of Adam
_HIDDEN_LAYER = re.compile(r"(input|recurrent)\d|clause|\w+_hidden")
_ACT_WEIGHT = 2.0
_STEPS = 7  # each way from zero, in a stored vector
_SHORT = 5  # words. Most real messages are, so these count twice.
_FEW = 700  # lines. So short a file holds the manual's examples, or mends a kind of misreading, and counts thrice.
_NEVER = -200.0


def fit(writers: Iterable[Sequence[Example]], members: int, passes: int, seed: int) -> tuple[Names, Arrays]:
    """Each member is trained in a process of its own, with its own seed."""
    by_writer = [list(map(Sample.of, examples)) for examples in writers]
    samples = list(chain(*by_writer))
    names = names_in(samples)
    print(f"{len(samples)} messages, {len(names.features)} features", flush=True)
    samples += [sample for sample in samples if len(sample.pieces) <= _SHORT]
    samples += 2 * [sample for written in by_writer if len(written) < _FEW for sample in written]
    with get_context("spawn").Pool(members) as pool:
        networks = pool.map_async(partial(_member, samples, names, passes), range(seed, seed + members), chunksize=1)
        linear, fitted = fit_linear(samples, names, seed), networks.get()
    arrays = {name: np.concatenate([member[name] for member in fitted]) for name in fitted[0]}
    scales = np.abs(arrays["vectors"]).max(axis=-1, keepdims=True) / _STEPS
    vectors = np.round(arrays["vectors"] / scales).astype(np.int8)
    return names, arrays | linear | _fixed(samples, names) | {"vectors": vectors, "scales": scales}


def _member(samples: Sequence[Sample], names: Names, passes: int, seed: int) -> Arrays:
    gc.freeze()  # Else half the time of making a batch goes on looking through the samples.
    batches, fixed = Batches(samples, names, seed), jax.device_put(_fixed(samples, names))
    steps = passes * sum(len(sample.pieces) for sample in samples) * 11 // (10 * WORDS)
    rate = optax.warmup_cosine_decay_schedule(0, _LEARNING_RATE, steps // 25, steps, _LEARNING_RATE / 50)
    optimiser = _optimiser(rate)

    @partial(jax.jit, donate_argnums=(0, 1))
    def learn(weights: Arrays, state: Array, batch: Arrays, masks: Array) -> tuple[Arrays, Array, Array]:
        loss, slopes = jax.value_and_grad(lambda weights: _loss(weights | fixed, batch, masks))(weights)
        changes, state = optimiser.update(slopes, state, weights)
        return optax.apply_updates(weights, changes), state, loss

    weights = jax.device_put(_first_guess(names, batches.noise))
    state = optimiser.init(weights)
    for done in range(1, passes + 1):
        losses = []
        for batch in batches.one_pass():
            masks = batches.noise.integers(256, size=WORDS * (_VECTOR + 2 * _STATE * (LAYERS + 1)), dtype=np.uint8)
            weights, state, loss = learn(weights, state, batch, masks)
            losses.append(float(loss))
        print(f"seed {seed}, pass {done} of {passes}: loss {np.mean(losses):.3f}", flush=True)
    return {name: np.asarray(array) for name, array in weights.items()}


def _optimiser(rate: Callable[[Array], Array]) -> Any:
    """Muon for the hidden layers, which it fits in half the passes, and Adam for the rest."""
    matrices = partial(jax.tree.map, lambda layer: optax.contrib.MuonDimensionNumbers(layer.ndim - 2, layer.ndim - 1))
    muon = optax.chain(
        optax.contrib.scale_by_muon(weight_dimension_numbers=matrices),
        optax.add_decayed_weights(_DECAY / _MUON_RATE),
        optax.scale_by_learning_rate(lambda step: _MUON_RATE * rate(step)),
    )
    by_layer = optax.multi_transform(
        {True: muon, False: optax.adamw(rate, b2=0.99, weight_decay=_DECAY)},
        lambda weights: {name: bool(_HIDDEN_LAYER.fullmatch(name)) for name in weights},
    )
    return optax.chain(optax.clip_by_global_norm(2.0), by_layer)


def _loss(weights: Arrays, batch: Arrays, masks: Array) -> Array:
    used = 0

    def drop(values: Array) -> Array:
        nonlocal used
        is_kept = masks[used : (used := used + values.size)].reshape(values.shape) >= 256 * _DROPPED
        return values * is_kept / (1 - _DROPPED)

    def by_place(values: Array) -> Array:
        return values.reshape(ROWS, ROW_LENGTH, -1).swapaxes(0, 1)

    network = Network(weights, jnp, _scan, drop)
    words = jax.ops.segment_sum(weights["vectors"][0][batch["features"]], batch["word_of"], WORDS)
    states = network.read(by_place(words)[None], by_place(batch["goes_on"])).swapaxes(1, 2).reshape(1, WORDS, -1)
    clauses = network.clauses(states, lambda rows: jax.ops.segment_sum(rows[0], batch["clause_of"], CLAUSES)[None])
    is_a_clause, is_a_word = jnp.arange(CLAUSES) < batch["clauses"], batch["clause_of"] < batch["clauses"]

    acts = _of_the_answer(network.acts(clauses), batch["acts"])
    roles = _of_the_answer(network.roles(states, batch["acts"][batch["clause_of"]]), batch["roles"])
    with_trait, without = network.by_group(network.traits(clauses, batch["acts"]))
    lacking = 1 - batch["traits"] @ weights["trait_groups"]
    traits = (with_trait * batch["traits"]).sum(axis=-1) + (without * jnp.maximum(lacking, 0)).sum(axis=-1)
    starts = -optax.sigmoid_binary_cross_entropy(network.starts(states)[0], batch["starts"]) * batch["goes_on"]
    likelihood = ((_ACT_WEIGHT * acts + traits) * is_a_clause).sum() + ((roles + starts) * is_a_word).sum()
    return -likelihood / batch["clauses"]


def _scan(step: Step, state: Array, inputs: tuple[Array, Array]) -> Array:
    return jax.lax.scan(lambda state, given: (step(state, given),) * 2, state, inputs)[1]


def _of_the_answer(log_chances: Array, answers: Array) -> Array:
    return (log_chances * jax.nn.one_hot(answers, log_chances.shape[-1])).sum(axis=-1)


def _first_guess(names: Names, noise: np.random.Generator) -> Arrays:
    word = 2 * _STATE + _VECTOR
    layers = {f"input{layer}": (2 * _STATE if layer else _VECTOR, 4 * _STATE) for layer in range(LAYERS)}
    layers |= {"start": (word, 1), "clause": (word, _HIDDEN), "act": (_HIDDEN, len(names.acts))}
    layers |= {"trait_hidden": (_HIDDEN, _HIDDEN), "trait": (_HIDDEN, len(names.traits))}
    layers |= {"role_hidden": (word, _HIDDEN), "role": (_HIDDEN, len(names.roles))}
    arrays = {name: noise.normal(0, shape[0] ** -0.5, shape) for name, shape in layers.items()}
    arrays |= {f"{name}_bias": np.zeros((1, shape[1])) for name, shape in layers.items()}
    arrays |= {f"recurrent{n}": noise.normal(0, 0.5 * _STATE**-0.5, (2, _STATE, 2 * _STATE)) for n in range(LAYERS)}
    arrays |= {name: noise.normal(0, 0.3, (len(names.acts), _HIDDEN)) for name in ("act_for_traits", "act_for_roles")}
    arrays["vectors"] = noise.normal(0, 0.03, (len(names.features), _VECTOR))
    return {name: array[None].astype(np.float32) for name, array in arrays.items()}


def _fixed(samples: Sequence[Sample], names: Names) -> Arrays:
    """An act can have only the traits and roles that it has in the corpus."""
    traits = np.full((len(names.acts), len(names.traits)), _NEVER, np.float32)
    roles = np.full((len(names.acts), len(names.roles)), _NEVER, np.float32)
    for label in (label for sample in samples for label, _ in sample.clauses):
        act = names.acts.index(label.act)
        traits[act, [names.traits.index(trait) for trait in label.traits]] = 0
        roles[act, [names.roles.index(role) for role in {NO_ROLE, *label.roles}]] = 0
    groups = sorted(set(map(group_of, names.traits)))
    grouped = np.array([[group_of(trait) == group for group in groups] for trait in names.traits], np.float32)
    return {"traits_allowed": traits, "roles_allowed": roles, "trait_groups": grouped}

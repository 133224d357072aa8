"""A linear model of a clause's act and traits, by its features alone. It learns a rare wording from one example."""

from collections.abc import Iterable, Mapping

import numpy as np

from ai.parser.tagging.network import Array


def weighted(ids: Iterable[int], rarity: Array) -> tuple[Array, Array]:
    """Each feature once, and its weight: the rarer, the more, and the same in all for a long clause as for a short."""
    held = np.fromiter(set(ids), np.int32)
    weights = rarity[held]
    return held, weights / np.sqrt(weights @ weights)


def margins(ids: Iterable[int], arrays: Mapping[str, Array]) -> Array:
    """For each act, and then for each trait. Nine weights in ten are zero, so only the others are kept, row by row."""
    held, weights = weighted(ids, arrays["rarity"])
    starts, ends = arrays["linear_starts"][held], arrays["linear_starts"][held + 1]
    lengths, bias = ends - starts, arrays["linear_bias"]
    reached = lengths.cumsum()
    cells = np.arange(reached[-1]) + (ends - reached).repeat(lengths)
    sums = np.bincount(arrays["linear_columns"][cells], arrays["linear"][cells] * weights.repeat(lengths), len(bias))
    return sums * arrays["linear_step"] + bias

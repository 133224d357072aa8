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
    """For each act, and then for each trait."""
    held, weights = weighted(ids, arrays["rarity"])
    return weights @ arrays["linear"][held] * arrays["linear_step"] + arrays["linear_bias"]

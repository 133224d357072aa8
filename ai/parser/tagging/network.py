"""The tagger's arithmetic, written once: NumPy runs it on messages, and JAX differentiates it for training.

A word is the sum of its features' vectors. Two recurrent layers read the words from both ends; a clause is the soft
maximum of its words. Its act is chosen first, and its traits and roles given that act.

Every array's first axis is for the members of a committee, which are trained apart and run together.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from types import ModuleType
from typing import Any

Array = Any  # NumPy's or JAX's
Step = Callable[[Array, tuple[Array, Array]], Array]
Scan = Callable[[Step, Array, tuple[Array, Array]], Array]  # the state after each pair of inputs

LAYERS = 2
_SHARPNESS = 6.0  # of the soft maximum


def _kept(values: Array) -> Array:
    return values


@dataclass(frozen=True)
class Network:
    weights: Mapping[str, Array]
    xp: ModuleType
    scan: Scan
    drop: Callable[[Array], Array] = _kept

    def read(self, words: Array, goes_on: Array) -> Array:
        """Each word's state, by member, place and row. A row holds messages: `goes_on` is 0 where one begins."""
        kept = self.xp.stack([goes_on, self.xp.concatenate([goes_on[:1], goes_on[:0:-1]])], axis=1)
        states = words = self.drop(self.xp.tanh(words))
        for layer in range(LAYERS):
            states = self.drop(self._both_ways(layer, states, kept))
        return self.xp.concatenate([states, words], axis=-1)

    def starts(self, states: Array) -> Array:
        """The log odds that a new clause begins at each word."""
        return self._linear("start", states)[..., 0]

    def clauses(self, states: Array, add_up: Callable[[Array], Array]) -> Array:
        """`add_up` sums rows by their clause."""
        pooled = self.xp.log(add_up(self.xp.exp(_SHARPNESS * self.xp.tanh(states))) + 1e-6) / _SHARPNESS
        return self.drop(self.xp.maximum(self._linear("clause", pooled), 0))

    def acts(self, clauses: Array) -> Array:
        return self._log_softmax(self._linear("act", clauses))

    def traits(self, clauses: Array, acts: Array) -> Array:
        """The log odds of each trait, against having none of its group."""
        hidden = self.xp.maximum(self._linear("trait_hidden", clauses) + self.weights["act_for_traits"][:, acts], 0)
        return self._linear("trait", hidden) + self.weights["traits_allowed"][acts]

    def by_group(self, odds: Array) -> tuple[Array, Array]:
        """The log probability of each trait, and for each group that of having none of it."""
        odds, groups = self.xp.minimum(odds, 30), self.weights["trait_groups"]
        totals = self.xp.log1p(self.xp.exp(odds) @ groups)
        return odds - totals @ groups.T, -totals

    def roles(self, states: Array, acts: Array) -> Array:
        hidden = self.xp.maximum(self._linear("role_hidden", states) + self.weights["act_for_roles"][:, acts], 0)
        return self._log_softmax(self._linear("role", hidden) + self.weights["roles_allowed"][acts])

    def _both_ways(self, layer: int, inputs: Array, kept: Array) -> Array:
        """A recurrent unit for each direction, stepped together. Its one gate says how much of the state is kept."""
        xp, recurrent = self.xp, self.weights[f"recurrent{layer}"]
        members, _, size, _ = recurrent.shape

        def step(state: Array, given: tuple[Array, Array]) -> Array:
            state = state * given[1]
            both = xp.tanh(given[0] + state @ recurrent)
            fresh = both[..., :size]
            return fresh + (0.5 + 0.5 * both[..., size:]) * (state - fresh)

        fed = self._linear(f"input{layer}", inputs).swapaxes(0, 1)[:, :, None]
        fed = xp.concatenate([fed[..., : 2 * size], fed[::-1, ..., 2 * size :]], axis=2)
        states = self.scan(step, xp.zeros((members, 2, inputs.shape[2], size), dtype=inputs.dtype), (fed, kept))
        return xp.concatenate([states[:, :, 0], states[::-1, :, 1]], axis=-1).swapaxes(0, 1)

    def _linear(self, name: str, inputs: Array) -> Array:
        outputs = inputs.reshape(len(inputs), -1, inputs.shape[-1]) @ self.weights[name] + self.weights[f"{name}_bias"]
        return outputs.reshape(*inputs.shape[:-1], -1)

    def _log_softmax(self, logits: Array) -> Array:
        shifted = logits - logits.max(axis=-1, keepdims=True)
        return shifted - self.xp.log(self.xp.exp(shifted).sum(axis=-1, keepdims=True))

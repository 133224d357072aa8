"""The trained tagger on disk: one NumPy archive of numbers and text, with no pickle in it."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np

from ai.parser.tagging.network import Array

PATH = Path(__file__).with_name("weights.npz")


@dataclass(frozen=True)
class Names:
    """What the rows and columns of the arrays stand for."""

    features: Sequence[str]
    pairs: Sequence[str]  # of words, which only the linear model has
    acts: Sequence[str]
    traits: Sequence[str]
    roles: Sequence[str]


@dataclass(frozen=True)
class Weights:
    names: Names
    arrays: dict[str, Array]  # The two large ones are small whole numbers, with a scale beside them.
    calibration: list[float]
    trained_on: str  # a digest of the corpus and the features

    def save(self, path: Path = PATH) -> None:
        arrays = _with_floats_as(np.float16, self.arrays)
        about = {"names": asdict(self.names), "calibration": self.calibration, "trained_on": self.trained_on}
        arrays["about"] = np.frombuffer(json.dumps(about, ensure_ascii=False).encode(), np.uint8)
        np.savez_compressed(path, allow_pickle=False, **arrays)

    @classmethod
    def load(cls, path: Path = PATH) -> "Weights":
        with np.load(path) as archive:
            about = json.loads(archive["about"].tobytes())
            arrays = {name: archive[name] for name in archive.files if name != "about"}
        names = Names(**{kind: tuple(listed) for kind, listed in about["names"].items()})
        return cls(names, _with_floats_as(np.float32, arrays), about["calibration"], about["trained_on"])


def _with_floats_as(kind: type, arrays: dict[str, Array]) -> dict[str, Array]:
    return {name: array.astype(kind) if array.dtype.kind == "f" else array for name, array in arrays.items()}

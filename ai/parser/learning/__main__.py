"""`python -m ai.parser.learning train`, and `… score`."""

import hashlib
from dataclasses import replace
from pathlib import Path

import typer

from ai.parser.learning.corpus import is_held_out, read_examples, writers
from ai.parser.learning.scoring import VERDICTS, calibrate, calibration_table, shares, try_all, written
from ai.parser.tagging import features, network
from ai.parser.tagging.tagger import Tagger
from ai.parser.tagging.weights import PATH, Weights

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


def source_digest() -> str:
    """Of all that makes the weights out of date when it changes."""
    paths = [*writers(), Path(features.__file__), Path(network.__file__)]
    return hashlib.sha256("".join(path.read_text("utf-8") for path in paths).encode()).hexdigest()


@app.command()
def train(members: int = 2, passes: int = 22, seed: int = 0, to: Path = PATH) -> None:
    """Train on all but the held-out writers, and calibrate on those."""
    from ai.parser.learning.training import fit  # JAX is in the `train` group, which scoring does not need.

    digest = source_digest()
    examples = [list(read_examples([path])) for path in writers() if not is_held_out(path)]
    weights = Weights(*fit(examples, members, passes, seed), [], digest)
    trials = try_all(read_examples(list(filter(is_held_out, writers()))), Tagger(weights))
    replace(weights, calibration=calibrate(trials)).save(to)


@app.command()
def score(failures: bool = False, weights: Path = PATH) -> None:
    """Score on the held-out writers."""
    tagger = Tagger(Weights.load(weights))
    by_writer = {path.stem: try_all(read_examples([path]), tagger) for path in writers() if is_held_out(path)}
    everything = [trial for trials in by_writer.values() for trial in trials]
    for trial in everything if failures else ():
        if (verdict := trial.verdict(tagger.calibration)) != "right":
            typer.echo(f"{verdict:7}{trial.example.line}\n{trial.candidates[0].chance:<7.2f}{written(trial)}")
    typer.echo(f"{'writer':28}{'messages':>9}" + "".join(f"{verdict:>8}" for verdict in VERDICTS))
    for name, trials in (by_writer | {"all": everything}).items():
        cells = (f"{share:8.1f}" for share in shares(trials, tagger.calibration).values())
        typer.echo(f"{name:28}{len(trials):9}{''.join(cells)}")
    typer.echo("\n".join(["", *calibration_table(everything, tagger.calibration)]))


if __name__ == "__main__":
    app()

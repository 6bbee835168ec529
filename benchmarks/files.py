"""Time to load a file, against `pandas.read_csv` alone in the same run: python -m benchmarks.files"""

import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from bayes_core.io import read_observations
from bayes_core.model import Model
from bayes_core.models import Binomial, Exponential, Multinomial, NormalSample, Poisson

ROWS = 1_000_000


def files(rows: int) -> Iterator[tuple[str, Model, pd.DataFrame, dict[str, str]]]:
    rng = np.random.default_rng(0)
    flags, reals = rng.integers(0, 2, rows), rng.normal(size=rows)
    times = rng.exponential(size=rows).round(6)
    yield "0 and 1", Binomial(), pd.DataFrame({"x": flags}), {}
    yield "yes and no", Binomial(), pd.DataFrame({"x": np.where(flags, "yes", "no")}), {}
    yield "categories", Multinomial(), pd.DataFrame({"x": rng.choice(["red", "green", "blue"], rows)}), {}
    yield "counts", Poisson(), pd.DataFrame({"x": rng.poisson(4, rows)}), {}
    yield "reals", NormalSample(), pd.DataFrame({"x": 1e9 + reals}), {}
    yield (
        "id; decimal commas",
        NormalSample(),
        pd.DataFrame({"id": range(rows), "x": reals}),
        {"sep": ";", "decimal": ","},
    )
    yield "time, event", Exponential(), pd.DataFrame({"x": times, "event": flags}), {}
    yield "six columns", Binomial(), pd.DataFrame({"x": flags, **dict.fromkeys("abcde", times)}).round(3), {}
    yield "times with +", Exponential(), pd.DataFrame({"x": times.astype(str) + np.where(flags, "", "+")}), {}


def seconds(task: Callable[[], object]) -> float:
    best = np.inf
    for _ in range(5):
        start = time.process_time()
        task()
        best = min(best, time.process_time() - start)
    return best


def main() -> None:
    print(f"{'1,000,000 rows':20} {'ours':>8} {'pandas':>8} {'ratio':>6} {'× rows/4':>9}")
    with tempfile.TemporaryDirectory() as folder:
        whole, part = Path(folder, "whole.csv"), Path(folder, "part.csv")
        for name, model, frame, form in files(ROWS):
            frame.to_csv(whole, index=False, **form)
            frame[: ROWS // 4].to_csv(part, index=False, **form)
            ours, quarter = (seconds(partial(read_observations, path, model, "x")) for path in (whole, part))
            theirs = seconds(partial(pd.read_csv, whole, **form))
            print(
                f"{name:20} {ours * 1e3:5.0f} ms {theirs * 1e3:5.0f} ms {ours / theirs:6.2f} {ours / quarter:9.1f}"
            )


if __name__ == "__main__":
    main()

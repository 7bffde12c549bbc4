"""How sure a score is, by resampling documents. Counts are [documents, ...] and add up."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy
from numpy.typing import ArrayLike

from ..errors import CorefError
from .metrics import Counts, conll_f

Interval = tuple[float, float]


class Comparison(NamedTuple):
    difference: float  # the first system's score less the second's
    interval: Interval
    p_value: float


def intervals(
    counts: ArrayLike,
    statistics: Callable[[Counts], Mapping[str, float]],
    *,
    samples: int = 1000,
    seed: int = 0,
) -> dict[str, Interval]:
    """A 95% percentile bootstrap interval for each statistic of the summed counts."""
    documents = numpy.asarray(counts, dtype=numpy.float64)
    random = numpy.random.default_rng(seed)
    drawn = [statistics(random.choice(documents, len(documents)).sum(0)) for _ in range(samples)]
    low, high = numpy.quantile([list(values.values()) for values in drawn], [0.025, 0.975], axis=0)
    return {name: (float(low[i]), float(high[i])) for i, name in enumerate(drawn[0])}


def paired_test(
    first: ArrayLike,
    second: ArrayLike,
    statistic: Callable[[Counts], float] = conll_f,
    *,
    samples: int = 10_000,
    seed: int = 0,
) -> Comparison:
    """Compare two systems' counts on the same documents, in the same order.

    The p-value is two-sided, by approximate randomization: how often the difference is as large
    when the two systems' outputs are swapped on a random half of the documents.
    """
    ours, theirs = numpy.asarray(first), numpy.asarray(second)
    if len(ours) != len(theirs) or not len(ours):
        raise CorefError(
            f"A paired test needs the same documents twice, not {len(ours)} and {len(theirs)}."
        )
    pairs = numpy.stack([ours, theirs], axis=1)  # [documents, 2, ...]

    def difference(totals: Counts) -> float:
        return statistic(totals[0]) - statistic(totals[1])

    observed = difference(pairs.sum(0))
    random = numpy.random.default_rng(seed)
    as_large = 0
    for _ in range(samples):
        swapped = random.random(len(pairs)) < 0.5
        totals = pairs[~swapped].sum(0) + pairs[swapped].sum(0)[::-1]
        # Sums in another order round differently, which must not break a tie.
        as_large += abs(difference(totals)) >= abs(observed) - 1e-12
    (interval,) = intervals(pairs, lambda totals: {"": difference(totals)}, seed=seed).values()
    return Comparison(observed, interval, (as_large + 1) / (samples + 1))

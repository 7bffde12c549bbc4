"""The best one-to-one matching of key clusters to response clusters, which CEAF needs."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

import numpy

Pair = tuple[int, int]  # a key cluster and a response cluster


def best_total(similarities: Mapping[Pair, float]) -> float:
    """The largest sum of similarities that uses no cluster twice. Absent pairs count as 0."""
    return sum(_solve(component, similarities) for component in _components(similarities))


def _components(pairs: Iterable[Pair]) -> Iterator[list[Pair]]:
    """Groups of pairs that compete for clusters; a book's full matrix would be mostly zeros."""
    responses_of, keys_of = defaultdict(list), defaultdict(list)
    for key, response in pairs:
        responses_of[key].append(response)
        keys_of[response].append(key)
    while responses_of:
        component: list[Pair] = []
        waiting = [responses_of.popitem()]
        while waiting:
            key, responses = waiting.pop()
            for response in responses:
                component.append((key, response))
                rivals = [rival for rival in keys_of.pop(response, ()) if rival in responses_of]
                waiting.extend((rival, responses_of.pop(rival)) for rival in rivals)
        yield component


def _solve(pairs: list[Pair], similarities: Mapping[Pair, float]) -> float:
    values = [similarities[pair] for pair in pairs]
    keys, responses = zip(*pairs, strict=True)
    if len(set(keys)) == 1 or len(set(responses)) == 1:
        return max(values)

    from scipy.optimize import linear_sum_assignment

    rows = numpy.unique(keys, return_inverse=True)[1]
    columns = numpy.unique(responses, return_inverse=True)[1]
    matrix = numpy.zeros((rows.max() + 1, columns.max() + 1))
    matrix[rows, columns] = values
    return float(matrix[linear_sum_assignment(matrix, maximize=True)].sum())

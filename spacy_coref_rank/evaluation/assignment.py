"""The best one-to-one matching of key clusters to response clusters, which CEAF needs.

This is the Hungarian method by shortest augmenting paths, over the overlapping pairs alone.
A dense solver will not do: a few wrong links tie most of a book's clusters into one component.
"""

import heapq
from collections import defaultdict
from collections.abc import Mapping


def best_total(similarities: Mapping[tuple[int, int], float]) -> float:
    """The largest sum over (key, response) pairs that uses no cluster twice."""
    options: dict[int, dict[int, float]] = {}
    for (key, response), similarity in similarities.items():
        # To stay unmatched, a key takes a worthless response of its own, numbered below zero.
        options.setdefault(key, {~key: 0.0})[response] = similarity
    owners: dict[int, int] = {}
    prices: dict[int, float] = defaultdict(float)
    for key in options:
        _match(key, options, owners, prices)
    return sum(options[key][response] for response, key in owners.items())


def _match(
    newcomer: int,
    options: dict[int, dict[int, float]],
    owners: dict[int, int],
    prices: dict[int, float],
) -> None:
    """Give one more key a response, moving earlier keys along the path that loses least.

    Prices keep every key at its best similarity less price, so that no step has a negative loss.
    """
    reached: dict[int, tuple[float, int | None]] = {}  # the loss, and the response before it
    # Among equal losses a free response comes first, and ends the search.
    frontier: list[tuple[float, bool, int, int, int | None]] = []
    key, base = newcomer, 0.0
    response: int | None = None
    while True:
        for other, similarity in options[key].items():
            if other not in reached:
                loss = base + prices[other] - similarity
                heapq.heappush(frontier, (loss, other in owners, other, key, response))
        while frontier[0][2] in reached:
            heapq.heappop(frontier)
        loss, owned, response, _, previous = heapq.heappop(frontier)
        reached[response] = loss, previous
        if not owned:
            break
        key = owners[response]
        base = loss + options[key][response] - prices[response]

    for other, (other_loss, _) in reached.items():
        prices[other] += loss - other_loss
    while response is not None:
        previous = reached[response][1]
        owners[response] = newcomer if previous is None else owners[previous]
        response = previous

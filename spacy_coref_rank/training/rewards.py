"""What each linking decision is worth in B-cubed F1 (Clark and Manning, EMNLP 2016).

The links form a forest whose trees are the clusters. Changing one mention's link moves its
subtree to another tree, so only the terms of those two clusters need to be worked out again.
"""

import numpy
from numpy.typing import NDArray

Ints = NDArray[numpy.integer]
Floats = NDArray[numpy.float64]

# Equally good actions can differ by rounding, and objectives look for a regret of exactly 0.
_ROUNDING = 1e-12


def b_cubed_rewards(
    candidates: Ints, actions: Ints, entities: Ints, entity_sizes: Ints
) -> NDArray[numpy.float32]:
    """The B-cubed F1, without singletons, if one mention alone took another action.

    candidates: [mentions, K], indices of earlier mentions, or -1 for padding.
    actions: [mentions], the index of the chosen antecedent, or -1 for a new entity.
    entities: [mentions], the gold entity, or -1 for none.
    entity_sizes: [gold entities], counting the gold mentions that the model missed too.
    RETURNS: [mentions, K + 1], where column 0 is "new" and padding is 0.
    """
    return _rewards(candidates, actions, entities, entity_sizes).astype(numpy.float32)


def b_cubed_regret(
    candidates: Ints, actions: Ints, entities: Ints, entity_sizes: Ints
) -> NDArray[numpy.float32]:
    """How far each of `b_cubed_rewards` falls below the mention's best; padding is 0."""
    rewards = _rewards(candidates, actions, entities, entity_sizes)
    regret = rewards.max(axis=1, keepdims=True) - rewards
    regret[:, 1:][candidates < 0] = 0
    regret[regret < _ROUNDING] = 0
    return regret.astype(numpy.float32)


def _rewards(candidates: Ints, actions: Ints, entities: Ints, entity_sizes: Ints) -> Floats:
    scored = entity_sizes >= 2
    if not len(actions) or not scored.any():
        return numpy.zeros((len(actions), candidates.shape[1] + 1))
    # What a squared overlap with each entity adds to precision and to recall. The last row,
    # which an entity of -1 selects, is for mentions that are not gold.
    weights = numpy.zeros((len(entity_sizes) + 1, 2))
    weights[:-1, 0] = scored
    weights[:-1, 1] = scored / entity_sizes.clip(min=1)

    mentions = numpy.arange(len(actions))
    roots, overlaps = _forest(actions, entities, len(weights))
    targets = roots[candidates]  # [mentions, K]
    dots = _weighted_dots(overlaps, numpy.column_stack([mentions, roots, targets]), weights)
    sizes, squares, with_root, with_targets = overlaps.sum(1), dots[:, 0], dots[:, 1], dots[:, 2:]

    subtrees = _terms(sizes, squares)  # [mentions, 3]; a root's subtree is its cluster
    current = subtrees[actions < 0].sum(axis=0)
    left_behind = _terms(sizes[roots] - sizes, squares[roots] - 2 * with_root + squares)
    removed = current - subtrees[roots] + left_behind
    merged = _terms(
        sizes[:, None] + sizes[targets], squares[:, None] + 2 * with_targets + squares[targets]
    )
    moved = removed[:, None] - subtrees[targets] + merged  # [mentions, K, 3]
    moved[targets == roots[:, None]] = current

    totals = numpy.concatenate([(removed + subtrees)[:, None], moved], axis=1)
    rewards = _f1(totals, entity_sizes[scored].sum())
    rewards[:, 1:][candidates < 0] = 0
    return rewards


def _forest(actions: Ints, entities: Ints, width: int) -> tuple[Ints, Ints]:
    """Each mention's root, and how many of each entity its subtree holds: [mentions, width]."""
    links = [(mention, parent) for mention, parent in enumerate(actions.tolist()) if parent >= 0]
    roots = numpy.arange(len(actions))
    overlaps = numpy.zeros((len(actions), width), dtype=numpy.int32)
    overlaps[roots, entities] = 1
    for mention, parent in links:
        roots[mention] = roots[parent]
    for mention, parent in reversed(links):
        overlaps[parent] += overlaps[mention]
    return roots, overlaps


def _weighted_dots(overlaps: Ints, others: Ints, weights: Floats) -> Floats:
    """Each row of `overlaps` times the rows that `others` names: [mentions, others, 2]."""
    # A subtree touches few entities, and at least one, so sum over its non-zeros alone.
    rows, columns = overlaps.nonzero()
    own = overlaps[rows, columns, None] * weights[columns]  # [non-zeros, 2]
    products = overlaps[others[rows], columns[:, None], None] * own[:, None]
    return numpy.add.reduceat(products, rows.searchsorted(numpy.arange(len(overlaps))))


def _terms(sizes: Ints, squares: Floats) -> Floats:
    """What clusters add to precision's numerator and denominator and to recall's numerator."""
    terms = numpy.stack([squares[..., 0] / sizes.clip(min=1), sizes, squares[..., 1]], axis=-1)
    return terms * (sizes >= 2)[..., None]


def _f1(totals: Floats, gold_mentions: int) -> Floats:
    precision = totals[..., 0] / totals[..., 1].clip(min=1)
    recall = totals[..., 2] / gold_mentions
    return 2 * precision * recall / (precision + recall).clip(min=_ROUNDING)

"""A document's predicted clusters as one decision for each mention, beside the gold clusters."""

from dataclasses import dataclass

from spacy.training import Example

from ..document.store import find_prefix, get_choices
from .alignment import Place, Places, key_and_response
from .metrics import partition


@dataclass(frozen=True)
class Links:
    """Clusters have two or more mentions, in the order of the text."""

    key: list[list[Place]]
    response: list[list[Place]]
    entities: dict[Place, int]  # each gold mention's index in `key`
    antecedents: dict[Place, Place]  # for every predicted mention but the first of its cluster
    probabilities: dict[Place, float]  # for those of the links that the Doc has one for

    def is_anaphor(self, mention: Place) -> bool:
        """Whether an earlier gold mention has the same entity."""
        return mention in self.entities and self.key[self.entities[mention]][0] != mention

    def is_right(self, mention: Place) -> bool:
        """Whether the mention is linked into its gold cluster."""
        return (
            mention in self.entities
            and mention in self.antecedents
            and self.entities.get(self.antecedents[mention]) == self.entities[mention]
        )


def read_links(example: Example) -> Links:
    """Where the Doc does not say which link was taken, it is to the cluster's previous mention."""
    prefix = find_prefix(example.predicted)
    key, response = (
        [sorted(cluster) for cluster in partition(clusters, singletons=False)]
        for clusters in key_and_response(example, prefix)
    )
    places = Places(example.predicted)
    taken = {
        places.of(*mention): (places.of(*choices[0].antecedent), choices[0].probability)
        for mention, choices in get_choices(example.predicted, prefix).items()
        if choices and choices[0].antecedent is not None
    }
    antecedents, probabilities = {}, {}
    for cluster in response:
        earlier = {cluster[0]}
        for previous, mention in zip(cluster, cluster[1:], strict=False):
            antecedents[mention] = previous
            if mention in taken and taken[mention][0] in earlier:
                antecedents[mention], probabilities[mention] = taken[mention]
            earlier.add(mention)
    entities = {mention: index for index, cluster in enumerate(key) for mention in cluster}
    return Links(key, response, entities, antecedents, probabilities)

"""Resolve a JSON Lines corpus with Ray Data: `python ray_corpus.py SOURCE DESTINATION`."""

import sys

import pyarrow as pa
import ray
import spacy

MENTION = pa.struct([("start_char", pa.int64()), ("end_char", pa.int64())])


class Resolver:
    """Ray makes one for each worker, so the model is loaded once there."""

    def __init__(self) -> None:
        self.nlp = spacy.blank("en")
        self.nlp.add_pipe("coref_ranker")
        self.nlp.max_length = 5_000_000

    def __call__(self, batch: pa.Table) -> pa.Table:
        resolved, clusters = [], []
        for doc in self.nlp.pipe(text or "" for text in batch["text"].to_pylist()):
            resolved.append(doc._.coref_resolved)
            clusters.append(
                [[(m.start_char, m.end_char) for m in cluster] for cluster in doc._.coref_clusters]
            )
        # The type is given, since a batch with no clusters would not show it.
        batch = batch.append_column("clusters", pa.array(clusters, pa.list_(pa.list_(MENTION))))
        return batch.append_column("resolved", pa.array(resolved, pa.string()))


def resolve_corpus(source: str, destination: str) -> None:
    """Write Parquet files with each record's own fields, `clusters` and `resolved`."""
    ray.data.read_json(source).map_batches(
        Resolver,
        compute=ray.data.ActorPoolStrategy(min_size=1),
        num_cpus=1,
        batch_size=64,
        batch_format="pyarrow",
    ).write_parquet(destination)


if __name__ == "__main__":
    resolve_corpus(*sys.argv[1:])

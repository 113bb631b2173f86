"""What a notebook would do instead, as commands for runs.py to time. Each prints JSON."""

import json
import os
import sys
from pathlib import Path

from gensim.models import KeyedVectors, Word2Vec


def cliques(counts: str, vectors: str, cutoff: str) -> dict[str, int]:
    """networkx lists the maximal cliques, and those whose members share no noun are dropped.

    `counts` is JSON that gives each frequent adjective its nouns, so the counting is not timed.
    """
    import networkx as nx
    import numpy as np

    nouns = {word: set(own) for word, own in json.loads(Path(counts).read_bytes()).items()}
    loaded = KeyedVectors.load_word2vec_format(vectors, binary=True)
    words = [adjective for adjective in nouns if adjective in loaded]
    units = loaded[words].astype(np.float64)
    units /= np.linalg.norm(units, axis=1, keepdims=True)
    graph = nx.Graph(np.argwhere(np.triu(units @ units.T >= float(cutoff), k=1)).tolist())
    noun_sets = [nouns[word] for word in words]

    def shares_a_noun(clique: list[int]) -> bool:
        shared = noun_sets[clique[0]]
        return all(shared := shared & noun_sets[node] for node in clique[1:])

    return {"cliques": sum(map(shares_a_noun, nx.find_cliques(graph)))}


def load(vectors: str) -> dict[str, int]:
    return {"words": len(KeyedVectors.load_word2vec_format(vectors, binary=True))}


def train(text: str, saved: str) -> dict[str, int]:
    """gensim's fastest mode, in which every core reads a tokenised file by itself."""
    model = Word2Vec(corpus_file=text, vector_size=300, window=6, workers=os.cpu_count())
    model.wv.save(saved)
    return {"words": len(model.wv)}


if __name__ == "__main__":
    peers = {"cliques": cliques, "load": load, "train": train}
    print(json.dumps(peers[sys.argv[1]](*sys.argv[2:])))

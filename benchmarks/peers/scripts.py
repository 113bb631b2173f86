"""What a notebook would do with the usual libraries. Each loads only those that it needs."""

import json
import os
from pathlib import Path

RESAMPLES = 1000


def cliques(counts: str, vectors: str, cutoff: str) -> dict[str, int]:
    """networkx lists the maximal cliques, and those whose members share no noun are dropped.

    `counts` is JSON that gives each frequent adjective its nouns, and `vectors` holds only theirs,
    so neither counting nor finding the words is timed.
    """
    import networkx as nx
    import numpy as np

    nouns = [set(own) for own in json.loads(Path(counts).read_bytes()).values()]
    units = np.load(vectors).astype(np.float64)
    units /= np.linalg.norm(units, axis=1, keepdims=True)
    graph = nx.Graph(np.argwhere(np.triu(units @ units.T >= float(cutoff), k=1)).tolist())

    def shares_a_noun(clique: list[int]) -> bool:
        shared = nouns[clique[0]]
        return all(shared := shared & nouns[node] for node in clique[1:])

    return {"cliques": sum(map(shares_a_noun, nx.find_cliques(graph)))}


def tag(file: str, pipeline: str) -> dict[str, int]:
    """spaCy tags each line, without the names that we do not look for either, and keeps nothing."""
    import spacy

    nlp = spacy.load(pipeline, exclude=["ner"])
    with Path(file).open(encoding="utf-8") as lines:
        return {"tokens": sum(map(len, nlp.pipe(map(str.strip, lines))))}


def load_vectors(path: str) -> dict[str, int]:
    from gensim.models import KeyedVectors

    return {"words": len(KeyedVectors.load_word2vec_format(path, binary=True))}


def train_vectors(text: str, saved: str) -> dict[str, int]:
    """gensim's fastest mode, in which every core reads a tokenised file by itself."""
    from gensim.models import Word2Vec

    model = Word2Vec(corpus_file=text, vector_size=300, window=6, workers=os.cpu_count())
    model.wv.save(saved)
    return {"words": len(model.wv)}


def agreement(path: str) -> dict[str, object]:
    """Cohen's kappa of each pair, and Fleiss' with an interval. It leaves alpha and AC1 out."""
    from itertools import combinations

    import numpy as np
    import pandas as pd
    from sklearn.metrics import cohen_kappa_score
    from statsmodels.stats.inter_rater import fleiss_kappa

    judgments = pd.read_csv(path)
    wide = judgments.pivot(index="item", columns="annotator", values="label")
    shared = (wide[list(pair)].dropna() for pair in combinations(wide.columns, 2))
    kappas = [cohen_kappa_score(both.iloc[:, 0], both.iloc[:, 1]) for both in shared]
    counts = judgments.value_counts(["item", "label"]).unstack(fill_value=0).to_numpy()
    random = np.random.default_rng(0)
    resampled = [fleiss_kappa(random.choice(counts, len(counts))) for _ in range(RESAMPLES)]
    return {
        "items": len(counts),
        "cohen_kappa": float(np.mean(kappas)),
        "interval": np.quantile(resampled, [0.025, 0.975]).tolist(),
    }


def naive_bayes(path: str) -> dict[str, int]:
    """Leave-one-out with one of our six models, on bags of words, by refitting scikit-learn's."""
    from lxml import etree
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.model_selection import LeaveOneOut, cross_val_predict
    from sklearn.naive_bayes import MultinomialNB

    items = 0
    for word in etree.parse(path).iter("lexelt"):
        texts = ["".join(map(str, context.itertext())) for context in word.iter("context")]
        senses = [answer.get("senseid") for answer in word.iter("answer")]
        bags = CountVectorizer().fit_transform(texts)
        items += len(cross_val_predict(MultinomialNB(), bags, senses, cv=LeaveOneOut()))
    return {"items": items}

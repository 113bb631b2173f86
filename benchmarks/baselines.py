"""Times the leave-one-out baselines, and reports their accuracy on the Senseval samples.

    .venv/bin/python benchmarks/baselines.py DATA_FOLDER NEW_FOLDER [--small]

DATA_FOLDER has corpus/ and samples/senseval/. The sample of the paper's size has real paragraphs
and made-up senses, so it shows speed and no accuracy.
"""

import argparse
import random
import time
import zlib
from pathlib import Path

import numpy as np
from harness import machine, print_table, time_huwic, use_home
from msgspec.structs import replace
from sklearn.naive_bayes import MultinomialNB

from annotation.core.senses import leave_one_out
from annotation.core.senses.drawing import draw
from annotation.core.senses.features import paper_features
from annotation.core.senses.plan import Plan
from annotation.core.senses.sample import Instance, Lexeme, Sample
from annotation.core.senses.senseval_reading import read_sample
from annotation.core.senses.senseval_writing import write_sample
from induction.core.corpus.building import build_index

SAMPLES = ("line-train", "senseval2_test_excerpt", "senseval3_test_excerpt")
PAPER_WORDS = {"ADJ": 6, "NOUN": 21, "VERB": 12}
USAGES_A_WORD = 321
SENSE_SHARES = (69, 15, 8, 5, 3)


def accuracies(folder: Path) -> None:
    rows = []
    for stem in SAMPLES:
        key = folder / f"{stem}.key"
        time_huwic("sample", "import", stem, folder / f"{stem}.xml", *("--key", key) * key.exists())
        result = time_huwic("baseline", stem).result
        rows.append([stem, result["items"], *(f"{a:.1%}" for a in result["accuracy"].values())])
    print_table(["Sample", "Usages", "Most frequent sense", "Naive Bayes", "Tree", "Best"], rows)


def naive_bayes_beside_refitting(folder: Path) -> None:
    instances = read_sample(folder / "line-train.xml").words[0].instances
    labels = np.unique([each.sense for each in instances], return_inverse=True)[1]
    features, rows = paper_features(instances)["both"], np.arange(len(labels))
    start = time.perf_counter()
    ours = leave_one_out.naive_bayes(features, labels)
    middle = time.perf_counter()
    refitted = [
        MultinomialNB().fit(features[rows != row], labels[rows != row]).predict(features[[row]])[0]
        for row in rows
    ]
    quick, slow = middle - start, time.perf_counter() - middle
    same = f"{(ours == refitted).sum()} of {len(rows)}"
    print_table(
        ["Naive Bayes on line-train", "Refitting scikit-learn’s", "Ratio", "Same predictions"],
        [[f"{1000 * quick:.1f} ms", f"{1000 * slow:.0f} ms", f"{slow / quick:.0f}x", same]],
    )


def with_made_up_sense(instance: Instance) -> Instance:
    """The next word decides it two times in three, which gives the trees something to grow on."""
    following = instance.usage.text[instance.usage.end :].split()[:1]
    decider = "".join(following) if zlib.crc32(instance.id.encode()) % 3 else instance.id
    return replace(instance, senses=tuple(random.Random(decider).choices("abcde", SENSE_SHARES)))


def paper_size(corpus: Path, work: Path, *, small: bool) -> None:
    index = build_index([corpus], work / "index")
    lexemes = [
        Lexeme(lemma, pos)
        for pos, count in PAPER_WORDS.items()
        for lemma in index.frequency_list(pos, limit=1 if small else count)
    ]
    words = [
        replace(word, instances=list(map(with_made_up_sense, word.instances)))
        for word in draw(index, "corpus", lexemes, Plan(double=USAGES_A_WORD, single=0))
    ]
    write_sample(Sample("hu", words), work, "paper")
    steps = {
        "sample import": time_huwic("sample", "import", "paper", work / "paper.xml"),
        "baseline": time_huwic("baseline", "paper"),
        "export": time_huwic("export", "paper", work / "export", "--format", "senseval"),
    }
    print_table(
        [f"{len(words)} words, {steps['baseline'].result['items']:,} usages", "Time", "Memory"],
        [[name, f"{t.seconds:.1f} s", f"{t.peak_mb:.0f} MB"] for name, t in steps.items()],
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--small", action="store_true", help="three words of the smaller corpus")
    options = parser.parse_args()
    use_home(options.work)
    print(machine(), end="\n\n")
    accuracies(options.data / "samples/senseval")
    naive_bayes_beside_refitting(options.data / "samples/senseval")
    corpus = options.data / ("corpus/nerkor" if options.small else "corpus")
    paper_size(corpus, options.work, small=options.small)


if __name__ == "__main__":
    main()

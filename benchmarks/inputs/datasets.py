"""Made-up datasets: candidate senses, sentence pairs, judgments, and a lexical sample."""

import json
import random
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.inputs.language import Language

PAIRS_A_WORD = 10
ANNOTATORS = 10
USAGES_A_WORD = 321
"""As in the Hungarian sense-tagged corpus."""
SENSE_SHARES = (69, 15, 8, 5, 3)


class _Writer:
    def __init__(self, language: Language, size: int) -> None:
        self.chance = random.Random(f"{language.seed} {size}")
        self.adjectives = language.lemmas["ADJ"].head(size).to_list()
        self._nouns = language.lemmas["NOUN"].head(50_000).to_list()

    def words(self, count: int, topic: int = 0) -> str:
        """One in five belongs to the topic."""
        ranks = (int(len(self._nouns) ** self.chance.random()) - 1 for _ in range(count))
        shifted = (rank + 97 * topic * (self.chance.random() < 0.2) for rank in ranks)
        return " ".join(self._nouns[rank % len(self._nouns)] for rank in shifted)


def write_hub(path: Path, language: Language, senses: int) -> Path:
    """In the authors' format: the commonest adjective, with twelve nouns in each sense."""
    hub, *others = language.lemmas["ADJ"].head(senses + 2)
    nouns = language.lemmas["NOUN"].head(12 * senses).to_list()
    cliques = (
        f"{hub} : {hub}, {others[at]}, {others[at + 1]}\n{', '.join(nouns[at::senses])}\n"
        for at in range(senses)
    )
    path.write_text("".join(cliques), "utf-8")
    return path


def write_sense_table(path: Path, words: list[str]) -> Path:
    """Of nouns."""
    rows = (f"{word},n,{word}{sense}\n" for word in words for sense in range(len(SENSE_SHARES)))
    path.write_text("".join(["word,pos,sense\n", *rows]), "utf-8")
    return path


def pairs(language: Language, size: int) -> list[dict[str, Any]]:
    """With the keys of SuperGLUE's WiC."""
    writer, rows = _Writer(language, size), []
    for number in range(size):
        word = writer.adjectives[number // PAIRS_A_WORD]
        row = {"idx": number, "word": word, "label": number % 2 == 0}
        for side in "12":
            before = writer.words(writer.chance.randint(2, 8)).capitalize()
            row[f"sentence{side}"] = (
                f"{before} {word} {writer.words(writer.chance.randint(4, 12))}."
            )
            row[f"start{side}"], row[f"end{side}"] = len(before) + 1, len(before) + 1 + len(word)
        rows.append(row)
    return rows


def write_json_lines(path: Path, rows: list[dict[str, Any]]) -> Path:
    path.write_text("".join(f"{json.dumps(row, ensure_ascii=False)}\n" for row in rows), "utf-8")
    return path


def write_judgments(path: Path, language: Language, items: int) -> Path:
    """Two of the annotators judge each item, and each strays one time in ten."""
    chance = random.Random(language.seed)
    with path.open("w", encoding="utf-8") as file:
        print("item,annotator,label", file=file)
        for item in range(items):
            for person in chance.sample(range(ANNOTATORS), 2):
                label = "same" if (item % 2 == 0) != (chance.random() < 0.1) else "different"
                print(item, f"annotator{person}", label, sep=",", file=file)
    return path


def write_senseval(path: Path, language: Language, words: int) -> Path:
    """Each sense is a topic of its own, which gives the classifiers something to learn."""
    path.write_text("\n".join(_senseval_lines(_Writer(language, words))), "utf-8")
    return path


def _senseval_lines(writer: _Writer) -> Iterator[str]:
    yield '<corpus lang="hu">'
    for word in writer.adjectives:
        yield f'<lexelt item="{word}.a">'
        senses = writer.chance.choices(range(len(SENSE_SHARES)), SENSE_SHARES, k=USAGES_A_WORD)
        for number, sense in enumerate(senses):
            name, (before, after) = f"{word}.{number}", (writer.words(50, sense) for _ in "12")
            yield f'<instance id="{name}"><answer instance="{name}" senseid="{word}{sense}"/>'
            yield f"<context>{before} <head>{word}</head> {after}.</context></instance>"
        yield "</lexelt>"
    yield "</corpus>"

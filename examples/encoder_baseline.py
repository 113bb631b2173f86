# /// script
# requires-python = ">=3.11"
# dependencies = ["torch>=2.2", "transformers>=4.44"]
# ///
"""A baseline for a release in the `superglue` format, from any Hugging Face encoder.

A pair has the same sense if the cosine of its two targets' vectors is above a threshold, which is
tuned on dev. The predictions for the test split are written as `huwic score` reads them.
"""

import argparse
import json
from collections.abc import Callable, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

Pair = dict[str, Any]

CONTEXT = 400
"""The characters kept on each side of a target, so that truncation does not cut it off."""


def best_threshold(cosines: Sequence[float], are_same: Sequence[bool]) -> tuple[float, float]:
    """The most accurate cut between two cosines, and its accuracy. Of equal cuts, the lowest."""
    ranked = sorted(zip(cosines, are_same, strict=True))
    right = sum(are_same)  # with every pair above the cut
    best = right, -2.0
    for (cosine, is_same), (following, _) in pairwise([*ranked, (2.0, False)]):
        right += -1 if is_same else 1
        if cosine < following and right > best[0]:
            best = right, (cosine + following) / 2
    return best[1], best[0] / len(ranked)


def load_encoder(name: str, layer: int) -> Callable[[Pair], float]:
    """A function that gives a pair's cosine. A target's vector is the mean of its subwords'."""
    import torch
    from transformers import AutoModel, AutoTokenizer

    device = "cuda" if torch.cuda.is_available() else "cpu"
    tokenizer = AutoTokenizer.from_pretrained(name)
    model = AutoModel.from_pretrained(name).to(device).eval()

    @torch.inference_mode()
    def vector(sentence: str, start: int, end: int) -> torch.Tensor:
        left = max(0, start - CONTEXT)
        text = sentence[left : end + CONTEXT]
        tokens = tokenizer(text, truncation=True, return_offsets_mapping=True, return_tensors="pt")
        starts, ends = (tokens.pop("offset_mapping")[0] + left).T
        in_target = (starts < end) & (ends > start)
        if not in_target.any():
            raise SystemExit(f"{name} has no token for “{sentence[start:end]}” in: {sentence}")
        states = model(**tokens.to(device), output_hidden_states=True).hidden_states
        return states[layer][0].cpu()[in_target].float().mean(dim=0)

    def cosine(pair: Pair) -> float:
        first, second = (
            vector(pair[f"sentence{side}"], pair[f"start{side}"], pair[f"end{side}"])
            for side in (1, 2)
        )
        return float(torch.cosine_similarity(first, second, dim=0))

    return cosine


def read_pairs(path: Path) -> list[Pair]:
    if not path.is_file() or not (lines := path.read_bytes().splitlines()):
        raise SystemExit(f"{path} has no pairs. Export dev and test with --format superglue.")
    return [json.loads(line) for line in lines]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("release", type=Path, help="the folder that `huwic export` wrote")
    parser.add_argument("model", help="a name on the Hugging Face Hub, or a folder")
    parser.add_argument("predictions", type=Path, help="the file to write")
    parser.add_argument("--layer", type=int, default=-1, help="by default the last")
    options = parser.parse_args()

    dev, test = (read_pairs(options.release / name) for name in ("val.jsonl", "test.jsonl"))
    cosine = load_encoder(options.model, options.layer)
    threshold, accuracy = best_threshold([*map(cosine, dev)], [pair["label"] for pair in dev])
    print(f"The threshold {threshold:.4f} gets {accuracy:.1%} of the {len(dev)} dev pairs right.")
    rows = (
        {key: pair[key] for key in ("idx", "word", "version")}
        | {"prediction": cosine(pair) > threshold}
        for pair in test
    )
    options.predictions.write_text("".join(f"{json.dumps(row)}\n" for row in rows))


if __name__ == "__main__":
    main()

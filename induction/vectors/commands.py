"""`huwic vectors ...`"""

from pathlib import Path
from typing import Annotated, Any

import typer

from huwic_base.console import AsJson, report, report_rows, run_job
from induction.core.vectors.settings import TrainingSettings

app = typer.Typer()
vectors_commands = typer.Typer(help="Add, train and look into word vectors.", no_args_is_help=True)
app.add_typer(vectors_commands, name="vectors")

Encoding = Annotated[str, typer.Option(help="Of the words or the text.", show_default="utf-8")]
DEFAULT = TrainingSettings()


@vectors_commands.command()
def add(
    name: str,
    file: Path,
    encoding: Encoding = "",
    trust_pickle: Annotated[
        bool,
        typer.Option(
            "--trust-pickle", help="Open gensim's own files, which runs any code in them."
        ),
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Add word2vec text or binary vectors, or a fastText .vec file. It may be compressed."""
    from huwic_base.uploads import Files
    from induction.vectors.services import add_vectors

    result = run_job(
        lambda: add_vectors(
            name=name, files=Files([file]), encoding=encoding, allow_pickle=trust_pickle, user=None
        )
    )
    _report_new_vectors(result, as_json=as_json)


@vectors_commands.command()
def train(
    name: str,
    more_text: Annotated[list[Path] | None, typer.Argument(metavar="PATH", hidden=True)] = None,
    corpus: Annotated[str | None, typer.Option(help="Train on this corpus's word forms.")] = None,
    text: Annotated[
        list[Path] | None,
        typer.Option(help="Or on these files and folders of plain text, a sentence to a line."),
    ] = None,
    encoding: Encoding = "",
    window: Annotated[int, typer.Option(help="Words on either side.")] = DEFAULT.window,
    dimensions: int = DEFAULT.dimensions,
    min_count: Annotated[int, typer.Option(help="Rarer forms get no vector.")] = DEFAULT.min_count,
    epochs: Annotated[int, typer.Option(help="Passes over the text.")] = DEFAULT.epochs,
    as_json: AsJson = False,
) -> None:
    """Train CBOW vectors, by default as the paper did."""
    from huwic_base.uploads import Files
    from induction.corpus.models import Corpus
    from induction.vectors.services import train_vectors

    settings = {
        "window": window,
        "dimensions": dimensions,
        "min_count": min_count,
        "epochs": epochs,
    }
    result = run_job(
        lambda: train_vectors(
            name=name,
            corpus=None if corpus is None else Corpus.objects.named(corpus),
            # An option takes one value, so the rest of `--text a b c` arrives as arguments.
            text=Files([*(text or []), *(more_text or [])]),
            encoding=encoding,
            settings=settings,
            user=None,
        )
    )
    _report_new_vectors(result, as_json=as_json)


@vectors_commands.command("list")
def list_vectors(as_json: AsJson = False) -> None:
    """List the vectors."""
    from induction.vectors.models import Vectors

    rows = Vectors.objects.values("name", "words", "dimensions", "source")
    report_rows("vectors", list(rows), as_json=as_json)


@vectors_commands.command()
def nearest(
    name: str,
    word: str,
    count: Annotated[int, typer.Option(min=1)] = 20,
    as_json: AsJson = False,
) -> None:
    """Show the words nearest to a word."""
    from induction.vectors.models import Vectors
    from induction.vectors.selectors import nearest_words

    found = nearest_words(Vectors.objects.named(name), word, count=count)
    rows = [{"word": other, "cosine": round(cosine, 4)} for other, cosine in found]
    report_rows("nearest", rows, as_json=as_json)


@vectors_commands.command()
def delete(name: str) -> None:
    """Delete vectors that nothing depends on."""
    from huwic_base.deleting import delete_unless_used
    from induction.vectors.models import Vectors

    delete_unless_used(Vectors.objects.named(name))


def _report_new_vectors(result: dict[str, Any], *, as_json: bool) -> None:
    for warning in result["warnings"]:
        typer.echo(f"Warning: {warning}", err=True)
    report(
        result, as_json=as_json, text="{words:,} words, {dimensions} dimensions".format(**result)
    )

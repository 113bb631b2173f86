"""`huwic corpus ...`"""

from pathlib import Path
from typing import Annotated

import typer

from huwic_base.console import AsJson, report, report_rows, run_job
from huwic_base.options import given
from induction.core.corpus.catalogue import CATALOGUE
from induction.core.corpus.languages import LANGUAGES
from induction.core.corpus.options import FORMATS, TAGSETS, ReadingOptions

app = typer.Typer()
corpus_commands = typer.Typer(help="Add, download and list corpora.", no_args_is_help=True)
app.add_typer(corpus_commands, name="corpus")

RECOGNISED = "recognised from each file"
Paths = Annotated[
    list[Path], typer.Argument(help="Files, folders, zips and tars.", metavar="PATH...")
]
Language = Annotated[str, typer.Option(help=", ".join(LANGUAGES))]
Format = Annotated[str, typer.Option("--format", help=", ".join(FORMATS), show_default=RECOGNISED)]
Tagset = Annotated[str, typer.Option(help=", ".join(TAGSETS), show_default=RECOGNISED)]
Encoding = Annotated[str, typer.Option(help="Such as iso-8859-2.", show_default="utf-8")]
Columns = Annotated[
    str, typer.Option(help="In order, such as form,-,tag,lemma.", show_default=RECOGNISED)
]
Tagger = Annotated[
    str,
    typer.Option(
        help="For plain text: a spaCy pipeline's name or folder.",
        metavar="PIPELINE",
        show_default=False,
    ),
]
Credit = Annotated[str, typer.Option(help="Releases repeat it.", show_default=False)]


@corpus_commands.command()
def add(
    name: str,
    paths: Paths,
    language: Language = "hu",
    format_: Format = "",
    tagset: Tagset = "",
    encoding: Encoding = "",
    columns: Columns = "",
    tagger: Tagger = "",
    licence: Credit = "",
    citation: Credit = "",
    as_json: AsJson = False,
) -> None:
    """Read tagged files or plain text, which may be compressed, into a new corpus."""
    from huwic_base.uploads import Files
    from induction.corpus.services import add_corpus

    options = ReadingOptions(language, format_, tagset, encoding, columns, tagger)
    figures = run_job(
        lambda: add_corpus(
            name=name,
            files=Files(paths),
            options=options,
            licence=licence,
            citation=citation,
            user=None,
        )
    )
    report(figures, as_json=as_json)


@corpus_commands.command()
def get(
    corpus: Annotated[str, typer.Argument(help=", ".join(CATALOGUE))],
    name: Annotated[str, typer.Option(help="Add it under this name.", show_default=False)] = "",
    as_json: AsJson = False,
) -> None:
    """Download a public corpus and add it, with its licence and citation."""
    from induction.corpus.services import get_corpus

    report(run_job(lambda: get_corpus(key=corpus, name=name, user=None)), as_json=as_json)


@corpus_commands.command("list")
def list_corpora(as_json: AsJson = False) -> None:
    """List the corpora."""
    from induction.corpus.models import Corpus

    rows = Corpus.objects.values(*Corpus.FIGURES, "licence")
    report_rows("corpora", list(rows), as_json=as_json)


@corpus_commands.command()
def credit(
    name: str,
    licence: Annotated[str | None, typer.Option()] = None,
    citation: Annotated[str | None, typer.Option()] = None,
    as_json: AsJson = False,
) -> None:
    """Show or change a corpus's licence and citation."""
    from induction.corpus.models import Corpus
    from induction.corpus.services import set_credit

    corpus, fields = Corpus.objects.named(name), {"licence": licence, "citation": citation}
    set_credit(corpus, **given(**fields))
    report({field: getattr(corpus, field) for field in fields}, as_json=as_json)


@corpus_commands.command()
def delete(name: str) -> None:
    """Delete a corpus that nothing depends on."""
    from huwic_base.deleting import delete_unless_used
    from induction.corpus.models import Corpus

    delete_unless_used(Corpus.objects.named(name))

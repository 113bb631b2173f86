"""`huwic corpus ...`"""

from pathlib import Path
from typing import Annotated

import typer

from huwic_base.console import AsJson, report, run_job
from induction.core.corpus.options import FORMATS, TAGSETS, Options
from induction.core.languages import LANGUAGES

app = typer.Typer(help="Add and list tagged corpora.", no_args_is_help=True)

RECOGNISED = "recognised from each file"
Paths = Annotated[list[Path], typer.Argument(help="Files, folders and zips.", metavar="PATH...")]
Language = Annotated[str, typer.Option(help=", ".join(LANGUAGES))]
Format = Annotated[str, typer.Option("--format", help=", ".join(FORMATS), show_default=RECOGNISED)]
Tagset = Annotated[str, typer.Option(help=", ".join(TAGSETS), show_default=RECOGNISED)]
Encoding = Annotated[str, typer.Option(help="Such as iso-8859-2.", show_default="utf-8")]
Columns = Annotated[
    str, typer.Option(help="Of a vertical file, in order.", show_default="form,lemma,tag")
]
Credit = Annotated[str, typer.Option(help="Releases repeat it.", show_default=False)]


@app.command()
def add(
    name: str,
    paths: Paths,
    language: Language = "hu",
    format_: Format = "",
    tagset: Tagset = "",
    encoding: Encoding = "",
    columns: Columns = "",
    licence: Credit = "",
    citation: Credit = "",
    as_json: AsJson = False,
) -> None:
    """Read tagged files, which may be compressed, into a new corpus."""
    from induction.services.corpora import add_corpus
    from induction.services.files import Files

    options = Options(language, format_, tagset, encoding, columns)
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

"""What `huwic inventory suggest` and `huwic sample suggest` share."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from huwic_base.console import run_job

if TYPE_CHECKING:
    from induction.suggestions.word_lists import WordList

ModelName = Annotated[str, typer.Option(help="The language model's name on its server.")]
TopWords = Annotated[int | None, typer.Option(min=1, help="Only so many of the first words.")]
OneWord = Annotated[str, typer.Option(help="Only this word, and anew if its senses have changed.")]
RequestsFile = Annotated[
    Path | None, typer.Option(dir_okay=False, help="Send nothing, but write an OpenAI batch.")
]
RepliesFile = Annotated[
    Path | None, typer.Option(exists=True, dir_okay=False, help="Read that batch's output.")
]
Unasked = Annotated[bool, typer.Option("--yes", help="On a terminal, send without asking first.")]


def suggest(
    word_list: "WordList",
    *,
    model: str,
    top: int | None,
    word: str,
    requests: Path | None,
    replies: Path | None,
    unasked: bool,
) -> dict[str, Any]:
    """Asks the server, or writes or reads a batch. Gives the round's figures."""
    from huwic_base.uploads import Files
    from induction.suggestions import selectors
    from induction.suggestions.services import launching

    if requests and replies:
        raise typer.BadParameter("give --requests or --replies, not both.")
    if replies:
        files = Files([replies])
        read = run_job(lambda: launching.launch_reading(word_list, files, model=model, user=None))
        return _with_faults_told(word_list, read)

    host = "" if requests else selectors.required_server().host
    prepared = run_job(
        lambda: launching.launch_preparing(word_list, model=model, top=top, word=word, user=None)
    )
    if requests:
        with requests.open("wb") as out:
            out.writelines(
                selectors.request_lines(selectors.in_round(word_list, prepared["round"]))
            )
    if requests or not prepared["unanswered"]:
        return prepared
    _tell_what_is_sent(prepared, host)
    if sys.stdin.isatty() and not unasked:
        typer.confirm("Send them?", abort=True, err=True)
    asked = run_job(lambda: launching.launch_asking(word_list, prepared["round"], user=None))
    return _with_faults_told(word_list, asked)


def _tell_what_is_sent(prepared: dict[str, Any], host: str) -> None:
    from induction.core.suggestions.questions import COLLOCATES_ASKED, PHRASES_PER_COLLOCATE

    typer.echo(
        f"Requests to {host}: {prepared['unanswered']:,}, with about {prepared['tokens']:,} "
        f"tokens. Each has a word, its senses so far, and up to {COLLOCATES_ASKED} collocates with "
        f"{PHRASES_PER_COLLOCATE} phrases of the corpus each. --requests FILE shows them whole.",
        err=True,
    )


def _with_faults_told(word_list: "WordList", figures: dict[str, Any]) -> dict[str, Any]:
    from induction.suggestions.selectors import in_round

    for row in in_round(word_list, figures["round"]).exclude(fault="").select_related("word"):
        typer.echo(
            ": ".join(filter(None, [str(row.word), row.fault_label, row.fault_detail])), err=True
        )
    return figures

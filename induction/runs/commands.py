"""`huwic induce`, `huwic sweep`, `huwic runs ...` and `huwic cliques export`"""

import inspect
import sys
from collections import Counter
from collections.abc import Callable
from dataclasses import asdict, fields
from typing import Annotated, Any

import typer

from huwic_base.console import AsJson, report, report_rows, run_job, table_of
from induction.core.runs.grids import parse_grid
from induction.core.runs.methods.base import Parameter
from induction.core.runs.methods.registry import METHODS, all_parameters

app = typer.Typer()
runs = typer.Typer(help="List, compare and delete runs.", no_args_is_help=True)
cliques = typer.Typer(help="Export a run's candidates.", no_args_is_help=True)
app.add_typer(runs, name="runs")
app.add_typer(cliques, name="cliques")

HEADLINE_FIGURES = ("adjectives", "edges", "cliques", "ambiguous", "after_rules")

CorpusName = Annotated[str, typer.Option("--corpus", help="The corpus's name.")]
VectorsName = Annotated[str | None, typer.Option("--vectors", help="The vectors' name.")]
PosLetter = Annotated[str, typer.Option(metavar="a|n|v", help="Adjectives, nouns or verbs.")]
MethodName = Annotated[
    str | None,
    typer.Option(metavar="|".join(METHODS), show_default="the first that has your parameters"),
]


def _option_for(parameter: Parameter) -> inspect.Parameter:
    """The option of a parameter. Its help lists the methods that have it, with their defaults."""
    defaults = (
        f"{method.name}: {'by size' if own.suggested_by_default else own.default}"
        for method in METHODS.values()
        for own in method.parameters
        if own.name == parameter.name
    )
    option = typer.Option(
        None,
        help=f"{parameter.label}. {parameter.meaning}",
        show_default="; ".join(defaults),
        rich_help_panel="Parameters",
    )
    return inspect.Parameter(
        parameter.name,
        inspect.Parameter.KEYWORD_ONLY,
        default=option,
        annotation=parameter.range.kind | None,
    )


def _with_parameter_options(command: Callable[..., None]) -> Callable[..., None]:
    """Typer reads options from a signature, so list them there in place of `**parameters`."""
    signature = inspect.signature(command)
    *fixed, _parameters = signature.parameters.values()
    options = map(_option_for, all_parameters().values())
    vars(command)["__signature__"] = signature.replace(parameters=[*fixed, *options])
    return command


@app.command()
@_with_parameter_options
def induce(
    run: str,
    corpus: CorpusName,
    vectors: VectorsName = None,
    pos: PosLetter = "a",
    method: MethodName = None,
    as_json: AsJson = False,
    **parameters: float | None,
) -> None:
    """Find candidate senses of a corpus's adjectives, nouns or verbs, and store them as a run."""
    from induction.core.runs.figures import RunFigures
    from induction.runs.services.launching import launch_run

    inputs = _inputs(corpus, vectors, pos)
    result = run_job(
        lambda: launch_run(name=run, **inputs, method=method, parameters=parameters, user=None)
    )
    in_order = {field.name: result[field.name] for field in fields(RunFigures)}
    report({"name": result["name"], **in_order}, as_json=as_json)


@app.command()
def sweep(
    name: str,
    grid: Annotated[list[str], typer.Argument(help="Such as cutoff=0.6,0.7 min-adj-freq=20,50")],
    corpus: CorpusName,
    vectors: VectorsName = None,
    pos: PosLetter = "a",
    method: MethodName = None,
    as_json: AsJson = False,
) -> None:
    """Try every combination of some parameters of `induce`, and keep the figures."""
    from induction.runs import selectors
    from induction.runs.services.launching import launch_sweep

    inputs, values = _inputs(corpus, vectors, pos), parse_grid(grid)
    result = run_job(
        lambda: launch_sweep(name=name, **inputs, method=method, parameters=values, user=None)
    )
    varied = selectors.varied_in(selectors.sweeps().named(result["name"]))
    rows = [
        {
            **{parameter: point["parameters"][parameter] for parameter in varied},
            **_headline(point["figures"] or {}),
            "outcome": point["outcome"],
        }
        for point in result["points"]
    ]
    report(result, as_json=as_json, text=table_of(rows))


@runs.command("list")
def list_runs(as_json: AsJson = False) -> None:
    """List the runs, the newest first."""
    from induction.runs import selectors

    rows = [
        {
            "name": run.name,
            "corpus": run.corpus.name,
            "pos": run.pos,
            "method": run.method,
            **_headline(run.figures),
        }
        for run in selectors.runs()
    ]
    report_rows("runs", rows, as_json=as_json)


@runs.command()
def compare(first: str, second: str, as_json: AsJson = False) -> None:
    """Say, of each adjective that is ambiguous in either run, how the runs differ."""
    from induction.core.runs.comparison import Difference
    from induction.runs.models import Run
    from induction.runs.selectors import compared_adjectives

    compared = compared_adjectives(Run.objects.named(first), Run.objects.named(second))
    tally = Counter(row.difference for row in compared)
    counts = {difference.value: tally[difference] for difference in Difference}
    rows = [
        {
            "adjective": row.adjective,
            first: len(row.first),
            second: len(row.second),
            "difference": row.difference.replace("_", " "),
        }
        for row in compared
    ]
    text = f"{table_of(rows)}\n\n{table_of([counts])}"
    report({**counts, "adjectives": list(map(asdict, compared))}, as_json=as_json, text=text)


@runs.command()
def export_graph(run: str) -> None:
    """Write a run's graph to standard output as GraphML."""
    from induction.runs.models import Run

    Run.objects.named(run).load_graph().write_graphml(sys.stdout.buffer)
    sys.stdout.flush()


@runs.command()
def delete(run: str) -> None:
    """Delete a run."""
    from huwic_base.deleting import delete_unless_used
    from induction.runs.models import Run

    delete_unless_used(Run.objects.named(run))


@runs.command()
def delete_sweep(name: str) -> None:
    """Delete a sweep."""
    from huwic_base.deleting import delete_unless_used
    from induction.runs.models import Sweep

    delete_unless_used(Sweep.objects.named(name))


@cliques.command()
def export(run: str) -> None:
    """Write every candidate to standard output in the paper's format, the surest first."""
    from induction.core.runs.clique_files import write_cliques
    from induction.runs.models import Run
    from induction.runs.selectors import senses

    # As bytes, so that the file is UTF-8 whatever the terminal's encoding.
    sys.stdout.buffer.writelines(map(str.encode, write_cliques(senses(Run.objects.named(run)))))
    sys.stdout.flush()


def _inputs(corpus: str, vectors: str | None, pos: str) -> dict[str, Any]:
    from induction.corpus.models import Corpus
    from induction.vectors.models import Vectors

    return {
        "corpus": Corpus.objects.named(corpus),
        "vectors": None if vectors is None else Vectors.objects.named(vectors),
        "pos": pos,
    }


def _headline(figures: dict[str, int]) -> dict[str, int | None]:
    return {name: figures.get(name) for name in HEADLINE_FIGURES}

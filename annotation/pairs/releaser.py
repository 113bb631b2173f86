"""Releases of pairs: balanced, split by word, and in any of the WiC formats."""

from contextlib import closing
from functools import partial
from pathlib import Path

import msgspec
from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext as _

from annotation.campaigns.models import Campaign
from annotation.campaigns.task import Json, Releaser
from annotation.core.campaigns.origins import Imported
from annotation.core.formats.registry import FORMATS
from annotation.core.pairs.datasheet import markdown, uneven_splits
from annotation.core.pairs.harness import harness_files
from annotation.core.pairs.packaging import write_data_files
from annotation.core.pairs.shortcut_wording import parts_of, shortcut_verdict
from annotation.core.releases.accuracy import best_shortcut
from annotation.core.releases.frozen import FrozenRelease
from annotation.core.releases.options import PER_ADJECTIVE, ReleaseOptions
from annotation.pairs.selectors.datasheets import datasheet_figures, in_version_1
from annotation.pairs.selectors.inventories import vectors_for
from annotation.pairs.selectors.next_release import (
    default_max_shortcut,
    predecessor_of,
    records_of,
    split_constraints_of,
)
from annotation.pairs.selectors.shortcuts import measure_sources_of
from annotation.pairs.services.shortcuts import store_space_for
from huwic_base.errors import BadInput
from huwic_base.jobs.kinds import Step
from huwic_base.progress import Progress
from induction.vectors.models import Vectors


class PairReleaser(Releaser):
    formats = {name: each.title for name, each in FORMATS.items()}
    formats_with_presupposed = frozenset(
        name for name, each in FORMATS.items() if each.has_presupposed
    )
    formats_with_notes = frozenset(name for name, each in FORMATS.items() if each.has_notes)

    def arguments(self, campaign: Campaign, choices: Json) -> Json:
        """`choices` are `vectors` and the fields of `ReleaseOptions`."""
        fields = dict(choices)
        vectors = fields.pop("vectors", None) or vectors_for(campaign)
        # Whoever imported a dataset and does not balance it wants all of it.
        wants_all = isinstance(campaign.origin, Imported) and not fields.get("balance", True)
        fields.setdefault("per_adjective", 0 if wants_all else PER_ADJECTIVE)
        limit = default_max_shortcut(campaign, balance=fields.get("balance", True))
        fields["max_shortcut"] = float(fields.get("max_shortcut", limit))
        options = ReleaseOptions(**fields)
        if options.hard_only and vectors is None:
            raise BadInput(_("The hard subset needs vectors. Choose a set."), field="vectors")
        return {"options": msgspec.to_builtins(options), "vectors": vectors and vectors.name}

    def prepare(self, campaign: Campaign, step: Step) -> None:
        store_space_for(campaign, step)

    def freeze(self, campaign: Campaign, arguments: Json, folder: Path, progress: Progress) -> Json:
        from annotation.core.releases.freezing import freeze

        options = msgspec.convert(arguments["options"], ReleaseOptions)
        vectors = Vectors.objects.named(arguments["vectors"]) if arguments["vectors"] else None
        latest, earlier = campaign.releases.first(), predecessor_of(campaign, options)
        predecessor = FrozenRelease(earlier.path) if earlier else None
        progress.stage(_("Gathering the labelled items"), campaign.size)
        # If the job is cancelled, its cursors must be closed before the transaction is gone.
        with closing(records_of(campaign, options)) as records:
            tally = freeze(
                records,
                FrozenRelease(folder),
                options,
                split_constraints_of(campaign, options),
                predecessor=predecessor,
                earlier_indexes=FrozenRelease(latest.path).indexes() if latest else {},
                sources_for=partial(measure_sources_of, campaign, vectors),
                progress=progress,
            )
        figures = datasheet_figures(campaign, options, tally, arguments["vectors"])
        _log_omissions(figures, progress)
        if predecessor and (gone := predecessor.item_ids() - FrozenRelease(folder).item_ids()):
            message = _(
                "Earlier items that lost their label or do not fit the settings: {count:,}."
            )
            progress.log(message.format(count=len(gone)))
        return figures

    def write_format(
        self, name: str, frozen: Path, datasheet: Json, folder: Path, progress: Progress
    ) -> None:
        write_data_files(FrozenRelease(frozen), datasheet, name, folder, progress)

    def in_version_of(self, earlier: Json, datasheet: Json) -> Json:
        return in_version_1(earlier, datasheet) if earlier["format_version"] == 1 else datasheet

    def has_notes(self, frozen: Path) -> bool:
        records = FrozenRelease(frozen).records()
        return any(answer.note for record in records for answer in record.answers)

    def readme(self, datasheet: Json) -> str:
        return markdown(datasheet, FORMATS[datasheet["format"]])

    def documents(self, datasheet: Json) -> dict[str, str]:
        form = FORMATS[datasheet["format"]]
        return super().documents(datasheet) | harness_files(datasheet, form)

    def summary(self, datasheet: Json) -> Json:
        by_pos = {
            pos: {"items": own["items"], "best_shortcut": _best_accuracy(own)}
            for pos, own in parts_of(datasheet).items()
        }
        return {
            "items": datasheet["items"],
            **{split: counts["items"] for split, counts in datasheet["splits"].items()},
            "unverified": bool(datasheet["unverified"]),
            "left_out_for_shortcuts": datasheet["left_out"].get("shortcuts", 0),
            "best_shortcut": _best_accuracy(datasheet),
            **({"by_pos": by_pos} if by_pos else {}),
        }


def _best_accuracy(figures: Json) -> float | None:
    best = best_shortcut(figures["baselines"])
    return best["accuracy"] if best else None


def _log_omissions(figures: Json, progress: Progress) -> None:
    reasons = {
        "open": _("{count:,} awaiting answers"),
        "disputed": _("{count:,} awaiting adjudication"),
        "dropped": _("{count:,} dropped"),
        "surplus": _("{count:,} for balance or past the limit for a word"),
        "shortcuts": _("{count:,} solved by shortcuts"),
    }
    counts = figures["left_out"].items()
    if left_out := [reasons[why].format(count=count) for why, count in counts if count]:
        progress.log(_("Items left out: {counts}.").format(counts=", ".join(left_out)))
    progress.log(" ".join(shortcut_verdict(figures, _, intcomma)))
    if figures["options"]["balance"] and (uneven := uneven_splits(figures)):
        message = _("Earlier items were kept, and no others restore the balance of {splits}.")
        progress.log(message.format(splits=", ".join(uneven)))
    if figures["unverified"]:
        message = _("Unverified: {unverified} of the {items} labels are only presupposed.")
        progress.log(message.format(**figures))

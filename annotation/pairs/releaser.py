"""Releases of pairs: balanced, split by word, and in any of the WiC formats."""

from collections.abc import Iterable, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

import msgspec
from django.utils.translation import gettext as _

from annotation.campaigns.models import Campaign
from annotation.campaigns.task import Json, Releaser
from annotation.core.formats.registry import FORMATS
from annotation.core.pairs.datasheet import markdown
from annotation.core.pairs.packaging import metadata_files, write_data_files
from annotation.core.pairs.shortcut_wording import parts_of
from annotation.core.releases.accuracy import best_shortcut
from annotation.core.releases.frozen import FrozenRelease
from annotation.core.releases.joined import campaign_sheets
from annotation.core.releases.options import PER_ADJECTIVE, ReleaseOptions
from annotation.pairs.selectors.datasheets import datasheet_figures
from annotation.pairs.selectors.earlier_releases import EarlierReleases, withholding_releases
from annotation.pairs.selectors.inventories import vectors_for
from annotation.pairs.selectors.next_release import (
    are_imported,
    clashes_in,
    default_max_shortcut,
    labelled_items,
    records_of,
)
from annotation.pairs.selectors.release_log import release_log, release_remarks
from annotation.pairs.selectors.shortcuts import measure_sources_of
from annotation.pairs.services.provenance import record_missing_provenance
from annotation.pairs.services.shortcuts import store_space_for
from annotation.releases.selectors.joining import campaigns_to_join
from huwic_base.errors import BadInput, Refused
from huwic_base.jobs.kinds import Step
from huwic_base.models import Named
from huwic_base.progress import Progress
from induction.vectors.models import Vectors


class PairReleaser(Releaser):
    formats = {name: each.title for name, each in FORMATS.items()}
    formats_with_presupposed = frozenset(
        name for name, each in FORMATS.items() if each.has_presupposed
    )
    formats_with_notes = frozenset(name for name, each in FORMATS.items() if each.has_notes)
    joins_campaigns = True

    def lasting_choices(self, campaigns: Sequence[Campaign]) -> Json:
        return {"withhold_test": bool(withholding_releases(*campaigns))}

    def arguments(self, campaign: Campaign, choices: Json) -> Json:
        """`choices` are `with_campaigns`, `vectors` and the fields of `ReleaseOptions`."""
        fields = dict(choices)
        campaigns = [campaign, *fields.pop("with_campaigns", ())]
        vectors = fields.pop("vectors", None) or next(
            filter(None, map(vectors_for, campaigns)), None
        )
        # Whoever imported a dataset and does not balance it wants all of it.
        wants_all = are_imported(campaigns) and not fields.get("balance", True)
        fields.setdefault("per_adjective", 0 if wants_all else PER_ADJECTIVE)
        limit = default_max_shortcut(*campaigns, balance=fields.get("balance", True))
        fields["max_shortcut"] = float(fields.get("max_shortcut", limit))
        options = ReleaseOptions(**fields)
        if options.hard_only and vectors is None:
            raise BadInput(_("The hard subset needs vectors. Choose a set."), field="vectors")
        return {"options": msgspec.to_builtins(options), "vectors": vectors and vectors.name}

    def uses(self, arguments: Json) -> list[Named]:
        return list(Vectors.objects.filter(name=arguments["vectors"]))

    def prepare(self, campaign: Campaign, step: Step) -> None:
        store_space_for(campaign, step)
        record_missing_provenance(campaign)

    def freeze(self, campaign: Campaign, arguments: Json, folder: Path, progress: Progress) -> Json:
        from annotation.core.releases.freezing import freeze

        options = msgspec.convert(arguments["options"], ReleaseOptions)
        vectors = Vectors.objects.named(arguments["vectors"]) if arguments["vectors"] else None
        campaigns, latest = [campaign, *campaigns_to_join(arguments)], campaign.releases.first()
        earlier = EarlierReleases(campaigns, options)
        predecessor = FrozenRelease(earlier.predecessor.path) if earlier.predecessor else None
        progress.stage(_("Gathering the labelled items"), sum(each.size for each in campaigns))
        clashes = clashes_in(earlier)
        if clashes and len(clashes) == sum(labelled_items(c, options).count() for c in campaigns):
            raise Refused(
                _("Every labelled item is contradicted, or was released in another split.")
            )
        # If the job is cancelled, its cursors must be closed before the transaction is gone.
        with closing(records_of(campaigns, options, clashes)) as records:
            tally = freeze(
                records,
                FrozenRelease(folder),
                options,
                earlier.constraints,
                predecessor=predecessor,
                preferred=earlier.preferred,
                earlier_indexes=FrozenRelease(latest.path).indexes() if latest else {},
                sources_for=partial(measure_sources_of, campaigns, vectors),
                progress=progress,
            )
        figures = datasheet_figures(campaigns, options, tally, clashes, arguments["vectors"])
        for line in release_log(figures, earlier, clashes, FrozenRelease(folder).item_ids()):
            progress.log(line)
        return figures

    def write_format(
        self, name: str, frozen: Path, datasheet: Json, folder: Path, progress: Progress
    ) -> None:
        write_data_files(FrozenRelease(frozen), datasheet, name, folder, progress)

    def has_notes(self, frozen: Path) -> bool:
        records = FrozenRelease(frozen).records()
        return any(answer.note for record in records for answer in record.answers)

    def readme(self, datasheet: Json) -> str:
        return markdown(datasheet, FORMATS[datasheet["format"]])

    def metadata_files(self, datasheet: Json) -> dict[str, str]:
        return metadata_files(datasheet)

    def summary(self, datasheet: Json) -> Json:
        by_pos = {
            pos: {"items": own["items"], "best_shortcut": _best_accuracy(own)}
            for pos, own in parts_of(datasheet).items()
        }
        by_campaign = {
            own["campaign"]: {"items": own["items"], "alpha": own["agreement"]["alpha"]}
            for own in campaign_sheets(datasheet)
        }
        return {
            "items": datasheet["items"],
            **{split: counts["items"] for split, counts in datasheet["splits"].items()},
            "unverified": bool(datasheet["unverified"]),
            "left_out_for_shortcuts": datasheet["left_out"].get("shortcuts", 0),
            "best_shortcut": _best_accuracy(datasheet),
            **({"by_pos": by_pos} if by_pos else {}),
            **({"by_campaign": by_campaign} if len(by_campaign) > 1 else {}),
        }

    def remarks(self, datasheet: Json) -> Iterable[str]:
        return release_remarks(datasheet)


def _best_accuracy(figures: Json) -> float | None:
    best = best_shortcut(figures["baselines"])
    return best["accuracy"] if best else None

"""Releases of a lexical sample, as Senseval files."""

from pathlib import Path

import msgspec
from django.utils.translation import gettext as _

from annotation.campaigns.models import Campaign
from annotation.campaigns.task import Json, Releaser
from annotation.core.releases.options import ReleaseOptions
from annotation.core.releases.packaging import checksums_of
from annotation.core.senses.datasheet import markdown, metadata_files
from annotation.senses.selectors.plain_words import word_of
from annotation.senses.selectors.suggestions import uptakes_in
from huwic_base.errors import BadInput
from huwic_base.options import given
from huwic_base.progress import Progress

# A sample is never balanced and has no presupposed labels, so these change nothing.
_HARMLESS_CHOICES = {"balance", "presupposed", "vectors"}


class SampleReleaser(Releaser):
    formats = {"senseval": "Senseval"}

    def arguments(self, campaign: Campaign, choices: Json) -> Json:
        if for_pairs := sorted(choices.keys() - {"split", "seed", "resplit"} - _HARMLESS_CHOICES):
            message = _("{options}: only a release of pairs can have this.")
            raise BadInput(message.format(options=", ".join(for_pairs).replace("_", "-")))
        arguments = {"split": choices.get("split"), "seed": choices.get("seed", 0)}
        ReleaseOptions(**given(**arguments))  # checks their ranges
        return arguments | {"resplit": choices.get("resplit", False)}

    def freeze(self, campaign: Campaign, arguments: Json, folder: Path, progress: Progress) -> Json:
        from annotation.core.senses.packaging import write_files

        words, split, seed = campaign.words.all(), arguments["split"], arguments["seed"]
        progress.stage(_("Writing {format}").format(format="Senseval"), len(words))
        options = {"split": split, "seed": seed}
        folders = [release.packages.get().path for release in campaign.releases.all()]
        earlier = None if arguments.get("resplit") else folders
        figures = write_files(
            map(word_of, words),
            campaign.language,
            folder,
            split,
            seed,
            progress,
            earlier,
        )
        if kept := figures.get("in_earlier_splits"):
            message = _("Usages that keep their earlier split, against these settings: {count:,}.")
            progress.log(message.format(count=kept))
        if unsplit := figures.get("in_no_split"):
            message = _("Tagged usages that are in no split: {count:,}. Give percentages for them.")
            progress.log(message.format(count=unsplit))
        if uptakes := uptakes_in(campaign):
            figures["suggestions"] = msgspec.to_builtins(list(uptakes))
        return {"options": options, **figures, "checksums": checksums_of(folder)}

    def readme(self, datasheet: Json) -> str:
        return markdown(datasheet)

    def metadata_files(self, datasheet: Json) -> dict[str, str]:
        return metadata_files(datasheet)

    def summary(self, datasheet: Json) -> Json:
        return {"items": datasheet["items"], "tagged": datasheet["tagged"]}

from annotation.campaigns.task import Choice, LabelScale, Releaser, Task
from annotation.core.releases.packaging import checksums_of

DEGREES = {"1": "Literal", "2": "Partly figurative", "3": "Figurative"}


class RatingReleaser(Releaser):
    formats = {"tsv": "Ratings"}

    def arguments(self, campaign, choices):
        return {}

    def freeze(self, campaign, arguments, folder, progress):
        rated = campaign.items.exclude(final_label="").order_by("lemma")
        lines = [f"{item.lemma}\t{item.final_label}\n" for item in rated]
        (folder / "ratings.tsv").write_text("".join(lines), "utf-8")
        return {"items": len(lines), "checksums": checksums_of(folder)}

    def readme(self, datasheet):
        return f"# {datasheet['items']} ratings\n"


class RatingTask(Task):
    title = "Rating"
    releaser = RatingReleaser()

    def final_choices(self, campaign, item):
        return [Choice(degree, text, key=degree) for degree, text in DEGREES.items()]

    def label_names(self, campaign):
        return DEGREES

    def scale(self, campaign):
        return LabelScale(tuple(DEGREES), is_ordered=True)

    def suggested_guidelines(self, campaign, language):
        return "Say how figurative the marked word is."


task = RatingTask()

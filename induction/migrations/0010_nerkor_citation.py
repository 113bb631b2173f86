from django.db import migrations

REPOSITORY = "https://github.com/nytud/NYTK-NerKor, commit 7c9c5b5f1f."
FORMER = f"Eszter Simon and Noémi Vadász (2021). NYTK-NerKor. {REPOSITORY}"
PAPER = (
    "Eszter Simon and Noémi Vadász (2021). Introducing NYTK-NerKor, A Gold Standard Hungarian "
    "Named Entity Annotated Corpus. In Text, Speech, and Dialogue (TSD 2021), Lecture Notes in "
    "Computer Science 12848. Springer. doi:10.1007/978-3-030-83527-9_19."
)


def cite_the_paper(apps, schema_editor):
    """Only where the download wrote the citation. One that a user typed stays."""
    downloaded = apps.get_model("induction", "Corpus").objects.filter(citation=FORMER)
    downloaded.update(citation=f"{PAPER} Data: {REPOSITORY}")


class Migration(migrations.Migration):
    dependencies = [("induction", "0009_part_of_speech")]

    operations = [migrations.RunPython(cite_the_paper, migrations.RunPython.noop)]

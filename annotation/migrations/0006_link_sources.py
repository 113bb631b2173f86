"""Finds what campaigns and jobs knew only by name. A later thing of that name is another."""

from django.db import migrations

RESULT_MODELS = {
    "corpus-detail": "induction.corpus",
    "vectors-detail": "induction.vectors",
    "run-detail": "induction.run",
    "sweep-detail": "induction.sweep",
}
ARGUMENT_MODELS = {
    "corpus": "induction.corpus",
    "corpora": "induction.corpus",
    "vectors": "induction.vectors",
    "inventory": "induction.inventory",
    "campaign": "annotation.campaign",
}


def named_then(apps, model, name, time):
    return apps.get_model(model).objects.filter(name=name, created_at__lte=time).first()


def link_campaigns(apps, schema_editor):
    for campaign in apps.get_model("annotation.campaign").objects.order_by("pk"):
        origin, made = campaign.origin_json, campaign.created_at
        released = origin.get("ceiling_of", "").rpartition("-v")[0]
        campaign.inventory = named_then(apps, "induction.inventory", origin.get("inventory"), made)
        campaign.released_campaign = named_then(apps, "annotation.campaign", released, made)
        names = [credit["name"] for credit in origin.get("corpora", ())]
        if parent_name := released or origin.get("sample"):
            if parent := named_then(apps, "annotation.campaign", parent_name, made):
                campaign.corpora.set(parent.corpora.filter(name__in=names, created_at__lte=made))
        else:
            for corpus in apps.get_model("induction.corpus").objects.filter(name__in=names):
                link_corpus(apps, campaign, corpus)
        campaign.save()


def link_corpus(apps, campaign, corpus):
    """If a later draw took it for an earlier corpus or a file of its name, both get credit."""
    credits = campaign.origin_json["corpora"]
    later_draws = apps.get_model("jobs.job").objects.filter(
        state="done", arguments__campaign=campaign.name, ended_at__gte=campaign.created_at
    )
    times = [
        job.ended_at
        for job in later_draws
        if job.kind == "top_up_pairs" or job.arguments.get("corpus") == corpus.name
    ]
    is_first = "recipe" in campaign.origin_json or credits[0]["name"] == corpus.name
    is_file = is_first and "file" in campaign.origin_json
    if is_first and not is_file:
        times.append(campaign.created_at)
    if any(time >= corpus.created_at for time in times):
        campaign.corpora.add(corpus)
        if is_file or min(times) < corpus.created_at:
            credits.append({"name": corpus.name, "licence": corpus.licence, "citation": corpus.citation})


def link_jobs(apps, schema_editor):
    for job in apps.get_model("jobs.job").objects.iterator():
        if job.result_page:
            route, name = job.result_page[:2]
            model = RESULT_MODELS.get(route, "annotation.campaign")
            if result := named_then(apps, model, name, job.ended_at):
                job.result_identity = f"{model}:{result.pk}"
            else:
                job.result_page = []
        job.uses = list(identities_in(apps, job))
        job.save()


def identities_in(apps, job):
    for key, model in ARGUMENT_MODELS.items():
        given = job.arguments.get(key)
        for each in given if isinstance(given, list) else [given]:
            if isinstance(each, int):
                yield f"{model}:{each}"
            elif each and (thing := named_then(apps, model, each, job.created_at)):
                yield f"{model}:{thing.pk}"


class Migration(migrations.Migration):
    dependencies = [("annotation", "0005_sources_by_identity"), ("jobs", "0003_identities")]

    operations = [
        migrations.RunPython(link_campaigns, migrations.RunPython.noop),
        migrations.RunPython(link_jobs, migrations.RunPython.noop),
    ]

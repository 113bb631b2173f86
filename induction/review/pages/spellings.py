"""Joining and parting spellings, from an adjective's page or the inventory's settings."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.views.decorators.http import require_GET, require_POST

from huwic_base.accounts.access import SignedInRequest, linguists_only
from huwic_base.errors import BadInput, Refused
from huwic_base.jobs.pages import redirect_to_result
from induction.core.corpus.collocates import split_relation
from induction.core.corpus.spellings import spelling_key
from induction.review.forms import QueueForm
from induction.review.models import Inventory
from induction.review.selectors.adjectives import adjective_in
from induction.review.selectors.spellings import joined_spellings, other_entries
from induction.review.services import launching


@require_GET
@linguists_only
def of_adjective(request: SignedInRequest, name: str, pk: int) -> HttpResponse:
    adjective = adjective_in(name, pk)
    inventory, key = adjective.inventory, adjective.inventory.spellings.key
    lemmas = (split_relation(noun)[1] for sense in adjective.entry.live for noun in sense.nouns)
    words = [adjective.lemma, *lemmas]
    # A parted spelling has a key of its own, so the language's rules tell whom it concerns.
    by_rule = {spelling_key(word, inventory.language) for word in words}
    keys = set(map(key, words))
    context = {
        "adjective": adjective,
        "inventory": inventory,
        "filters": QueueForm(request.GET, inventory.pos).query,
        "joined": joined_spellings(adjective),
        "other_entries": other_entries(adjective),
        "rulings": [
            ruling
            for ruling in inventory.spelling_rulings
            if key(ruling.spelling) in keys
            or spelling_key(ruling.spelling, inventory.language) in by_rule
        ],
    }
    return render(request, "review/spellings/_of_adjective.html", context)


@require_POST
@linguists_only
def rule(request: SignedInRequest, name: str, pk: int | None = None) -> HttpResponse:
    """Joins, parts or takes back, and returns to the adjective `pk` or else to the settings."""
    inventory, given = Inventory.objects.named(name), request.POST
    filters = QueueForm(request.GET, inventory.pos).query
    back = adjective_in(name, pk).get_absolute_url() + filters if pk else None
    spelling, user = given.get("spelling", ""), request.user
    try:
        if "withdraw" in given:
            work = launching.launch_withdrawal(inventory, spelling=spelling, user=user, back=pk)
        else:
            work = launching.launch_ruling(
                inventory, spelling=spelling, same_as=given.get("same_as"), user=user, back=pk
            )
    except (BadInput, Refused) as error:
        messages.error(request, str(error))
        return redirect(back or reverse("inventory-settings", args=[name]))
    return redirect_to_result(request, work, filters)


_ADJECTIVE = "inventories/<name>/adjectives/<int:pk>/spellings/"
urls = [
    path("inventories/<name>/spellings/", rule, name="inventory-spellings"),
    path(_ADJECTIVE, of_adjective, name="adjective-spellings"),
    path(f"{_ADJECTIVE}rule/", rule, name="adjective-spellings-rule"),
]

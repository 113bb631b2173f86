from django import forms
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.forms import PasswordChangeForm
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from huwic_base.accounts import services
from huwic_base.accounts.access import SignedInRequest, admins_only
from huwic_base.accounts.models import Role, User
from huwic_base.web.forms import errors_on, form_for


class NewUserForm(forms.Form):
    name = forms.CharField(label=_("Name"))
    role = forms.ChoiceField(label=_("Role"), choices=Role.choices, initial=Role.ANNOTATOR)


class UserForm(forms.Form):
    role = forms.ChoiceField(label=_("Role"), choices=Role.choices)
    is_active = forms.BooleanField(
        label=_("May sign in"),
        required=False,
        help_text=_("Someone who leaves is switched off here. Their answers and decisions stay."),
    )


def _show_secret(request: SignedInRequest, heading: str, secret: str, back: str) -> HttpResponse:
    """Shown in the reply itself: a message would pass through a cookie."""
    context = {"heading": heading, "secret": secret, "back": back}
    return render(request, "accounts/secret.html", context)


def _show_password(request: SignedInRequest, user: User, password: str) -> HttpResponse:
    heading = gettext("The password of {name}").format(name=user)
    return _show_secret(request, heading, password, "user-list")


@admins_only
@never_cache
def user_list(request: SignedInRequest) -> HttpResponse:
    form = form_for(NewUserForm, request)
    if form.is_valid():
        with errors_on(form):
            return _show_password(request, *services.add_user(**form.cleaned_data))
    return render(request, "accounts/users.html", {"form": form, "people": User.objects.all()})


@admins_only
def user_detail(request: SignedInRequest, pk: int) -> HttpResponse:
    person = get_object_or_404(User, pk=pk)
    form = form_for(UserForm, request, initial={"role": person.role, "is_active": person.is_active})
    if form.is_valid():
        with errors_on(form):
            services.change_user(person, **form.cleaned_data)
            messages.success(request, gettext("{name} was saved.").format(name=person))
            return redirect("home" if person == request.user else "user-list")
    return render(request, "accounts/user.html", {"form": form, "person": person})


@admins_only
@require_POST
@never_cache
def user_password(request: SignedInRequest, pk: int) -> HttpResponse:
    person = get_object_or_404(User, pk=pk)
    return _show_password(request, person, services.reset_password(person))


def account(request: SignedInRequest) -> HttpResponse:
    form = form_for(PasswordChangeForm, request, user=request.user)
    if form.is_valid():
        update_session_auth_hash(request, form.save())
        messages.success(request, gettext("Your password was changed."))
        return redirect("account")
    return render(request, "accounts/account.html", {"form": form})


@require_POST
@never_cache
def token_create(request: SignedInRequest) -> HttpResponse:
    secret = services.issue_token(request.user)
    return _show_secret(request, gettext("Your new token"), secret, "account")


@require_POST
def token_revoke(request: SignedInRequest, pk: int) -> HttpResponse:
    services.revoke_token(request.user, pk)
    return redirect("account")

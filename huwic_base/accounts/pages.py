from contextlib import suppress
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import AuthenticationForm, PasswordChangeForm
from django.contrib.auth.password_validation import validate_password
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from huwic_base.accounts import invitations, services, throttling
from huwic_base.accounts.access import SignedInRequest, admins_only
from huwic_base.accounts.models import AuditEvent, Role, User
from huwic_base.accounts.secret_page import redirect_to_invitation, redirect_to_secret
from huwic_base.errors import BadInput, NotFound
from huwic_base.models import MAX_NAME_LENGTH, storable
from huwic_base.web.editing import EditForm, one_save_at_a_time
from huwic_base.web.forms import errors_on, form_for
from huwic_base.web.paging import page_of


class NewUserForm(forms.Form):
    name = forms.CharField(label=_("Name"))
    role = forms.ChoiceField(label=_("Role"), choices=Role.choices, initial=Role.ANNOTATOR)


class UserForm(EditForm):
    role = forms.ChoiceField(label=_("Role"), choices=Role.choices)
    is_active = forms.BooleanField(
        label=_("May sign in"),
        required=False,
        help_text=_(
            "Someone who leaves is switched off here. That signs them out and revokes their "
            "tokens. Their answers and decisions stay."
        ),
    )


class InvitationForm(forms.Form):
    name = forms.CharField(
        label=_("Your name, for signing in"), widget=forms.TextInput({"autocomplete": "username"})
    )
    password = forms.CharField(
        label=_("A password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        help_text=_("At least eight characters, and unlike your name."),
    )

    def __init__(self, *, user: User | None, **options: Any) -> None:
        super().__init__(initial={"name": user and user.username}, **options)
        self.fields["name"].disabled = user is not None

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        validate_password(password, User(username=self.cleaned_data.get("name", "")))
        return password


class SignIn(LoginView):
    template_name = "accounts/sign_in.html"

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        response = super().form_valid(form)
        throttling.remember_browser(response, form.get_user())
        return response


@admins_only
def user_list(request: SignedInRequest) -> HttpResponse:
    form = form_for(NewUserForm, request)
    if form.is_valid():
        with errors_on(form):
            user, password = services.add_user(**form.cleaned_data)
            heading = gettext("The password of {name}").format(name=user)
            return redirect_to_secret(request, heading, password, reverse("user-list"))
    links = invitations.valid_invitations().select_related("user").order_by("expires_at")
    context = {"form": form, "people": User.objects.all(), "invitations": links}
    return render(request, "accounts/users.html", context)


@admins_only
@one_save_at_a_time
def user_detail(request: SignedInRequest, pk: int) -> HttpResponse:
    person = get_object_or_404(User, pk=pk)
    form = form_for(UserForm, request, stored={"role": person.role, "is_active": person.is_active})
    if form.is_valid():
        with errors_on(form):
            services.change_user(person, **form.cleaned_data)
            messages.success(request, gettext("{name} was saved.").format(name=person))
            return redirect("home" if person == request.user else "user-list")
    return render(request, "accounts/user.html", {"form": form, "person": person})


@admins_only
@require_POST
def user_password(request: SignedInRequest, pk: int) -> HttpResponse:
    person = get_object_or_404(User, pk=pk)
    _invitation, secret = invitations.invite(role=person.role, user=person)
    heading = gettext("A link with which {name} chooses a new password").format(name=person)
    return redirect_to_invitation(request, heading, secret, reverse("user-list"))


@admins_only
@require_POST
def user_token_revoke(request: SignedInRequest, pk: int, token_id: int) -> HttpResponse:
    with suppress(NotFound):  # a second click
        services.revoke_token(get_object_or_404(User, pk=pk), token_id)
    return redirect("user-detail", pk)


@admins_only
@require_POST
def user_invite(request: SignedInRequest) -> HttpResponse:
    if request.POST.get("role") not in Role.values:
        raise BadInput(gettext("Choose the role that the invitation gives."))
    note = storable(request.POST.get("name", "").strip()[:MAX_NAME_LENGTH])
    _invitation, secret = invitations.invite(role=request.POST["role"], note=note)
    return redirect_to_invitation(request, gettext("An invitation"), secret, reverse("user-list"))


@admins_only
@require_POST
def invitation_revoke(request: SignedInRequest, pk: int) -> HttpResponse:
    invitations.revoke(pk)
    return redirect("user-list")


@login_not_required
@never_cache
def invitation(request: HttpRequest, secret: str) -> HttpResponse:
    found = invitations.valid_invitation(secret)
    form = form_for(InvitationForm, request, user=found.user)
    if form.is_valid():
        with errors_on(form):
            user = invitations.accept(found, **form.cleaned_data)
            login(request, user, backend="django.contrib.auth.backends.ModelBackend")
            response = redirect("home")
            throttling.remember_browser(response, user)
            return response
    return render(request, "accounts/invitation.html", {"form": form, "invitation": found})


@admins_only
@require_GET
def audit_trail(request: SignedInRequest) -> HttpResponse:
    page = page_of(request, AuditEvent.objects.select_related("user", "job"), size=100)
    return render(request, "accounts/audit.html", {"page": page})


def account(request: SignedInRequest) -> HttpResponse:
    form = form_for(PasswordChangeForm, request, user=request.user)
    if form.is_valid():
        services.set_password(request.user, form.cleaned_data["new_password1"])
        update_session_auth_hash(request, request.user)
        messages.success(request, gettext("Your password was changed."))
        return redirect("account")
    return render(request, "accounts/account.html", {"form": form})


@require_POST
def token_create(request: SignedInRequest) -> HttpResponse:
    secret = services.issue_token(request.user)
    return redirect_to_secret(request, gettext("Your new token"), secret, reverse("account"))


@require_POST
def token_revoke(request: SignedInRequest, pk: int) -> HttpResponse:
    with suppress(NotFound):  # a second click
        services.revoke_token(request.user, pk)
    return redirect("account")

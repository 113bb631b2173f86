import hashlib
from typing import ClassVar

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.db.models.functions import Collate, Upper
from django.utils.module_loading import import_string
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from huwic_base.errors import NotFound
from huwic_base.jobs.models import Job, JobState
from huwic_base.models import HUNGARIAN_ORDER, MAX_NAME_LENGTH


class Role(models.TextChoices):
    ADMIN = "admin", _("Admin")
    LINGUIST = "linguist", _("Linguist")
    ANNOTATOR = "annotator", _("Annotator")


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        # Phones capitalise the first letter of whatever is typed.
        typed = Upper(Collate(models.Value(username), HUNGARIAN_ORDER))  # so that é matches É
        return self.alias(in_capitals=Upper("username")).get(in_capitals=typed)

    def named(self, name: str) -> "User":
        try:
            return self.get_by_natural_key(User.normalize_username(name))
        except User.DoesNotExist:
            raise NotFound(gettext("There is no user named “{name}”.").format(name=name)) from None


class User(AbstractBaseUser):
    """Never deleted, since answers and decisions are research data; only deactivated."""

    username = models.CharField(
        _("name"), max_length=MAX_NAME_LENGTH, unique=True, db_collation=HUNGARIAN_ORDER
    )
    role = models.CharField(_("role"), max_length=10, choices=Role)
    is_active = models.BooleanField(default=True)
    created_at = models.DateTimeField(auto_now_add=True)

    objects: ClassVar[UserManager] = UserManager()
    USERNAME_FIELD = "username"

    class Meta:
        ordering = ["username"]
        constraints = [models.UniqueConstraint(Upper("username"), name="one_name_in_any_case")]

    @property
    def is_admin(self) -> bool:
        return self.role == Role.ADMIN

    @property
    def is_linguist(self) -> bool:
        """Admins may do whatever linguists may."""
        return self.role in (Role.ADMIN, Role.LINGUIST)


class Token(models.Model):
    """An API token, stored as a digest. The secret is long and random, so a fast hash will do."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True)
    hint = models.CharField(max_length=6)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"{self.hint}…"

    @staticmethod
    def digest_of(secret: str) -> str:
        return hashlib.sha256(secret.encode()).hexdigest()


class Invitation(models.Model):
    """A single-use, expiring link to make an account or to choose a new password."""

    digest = models.CharField(max_length=64, unique=True)
    role = models.CharField(max_length=10, choices=Role)
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    """Whose password it resets; none for a newcomer."""
    note = models.TextField(blank=True)
    """Whom or what it is for, as the admin's list of unused links says."""
    hint = models.CharField(max_length=6, blank=True)
    """The last characters of the link."""
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Invitation {self.pk}"


class AuditEvent(models.Model):
    user = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    """None for the command line, and for a failed sign-in under an unknown name."""
    action = models.TextField()
    subject = models.TextField(blank=True)
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    """The job that the request started. The action has happened only once that is done."""
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        """The action in words, or as it was stored if its route no longer exists."""
        if job := self.unfinished_job:
            return job.title
        return gettext(import_string(settings.AUDIT_WORDING).get(self.action, self.action))

    @property
    def unfinished_job(self) -> Job | None:
        """Its job, if that is under way, has failed or was cancelled."""
        return self.job if self.job and self.job.state != JobState.DONE else None

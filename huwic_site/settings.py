"""Django's settings. Importing them starts and writes nothing; the launcher does that."""

from datetime import timedelta
from pathlib import Path

import django_stubs_ext
import environ
from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured
from django.http.request import split_domain_port

from huwic_base.features import modules_named
from huwic_site.features import FEATURES
from huwic_site.folders import data_folder, secret_key_file
from huwic_site.public_url import parse_public_url

django_stubs_ext.monkeypatch()  # lets annotations subscript Django's classes
env = environ.Env()

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries these folders inside the package; a checkout has them beside it.
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

STORE_FOLDER = data_folder() / "store"
WORK_FOLDER = data_folder() / "work"
IMPORT_FOLDER = Path(env.str("HUWIC_IMPORT_FOLDER", default=str(data_folder() / "import")))
GITHUB_URL = env.str("HUWIC_GITHUB_URL", default="https://github.com")
JOB_SILENCE_SECONDS = env.int("HUWIC_JOB_SILENCE_SECONDS", default=30)
MODEL_URL = env.str("HUWIC_MODEL_URL", default="").strip()
MODEL_KEY = env.str("HUWIC_MODEL_KEY", default="").strip()
MODEL_TIMEOUT_SECONDS = env.float("HUWIC_MODEL_TIMEOUT_SECONDS", default=300)
if MODEL_URL and not MODEL_URL.startswith(("http://", "https://")):
    raise ImproperlyConfigured("HUWIC_MODEL_URL must begin with http:// or https://.")
if not (MODEL_KEY.isascii() and MODEL_KEY.isprintable()):
    raise ImproperlyConfigured("HUWIC_MODEL_KEY has a character that no key has.")

DEBUG = False
SECRET_KEY = secret_key_file().read_text() if secret_key_file().exists() else ""
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *env.list("HUWIC_ALLOWED_HOSTS", default=[])]
ROOT_URLCONF = "huwic_site.urls"

PUBLIC_URL = parse_public_url(env.str("HUWIC_PUBLIC_URL", default=""))
FORCE_SCRIPT_NAME = PUBLIC_URL.prefix if PUBLIC_URL else ""
SESSION_COOKIE_PATH = CSRF_COOKIE_PATH = LANGUAGE_COOKIE_PATH = FORCE_SCRIPT_NAME or "/"
if PUBLIC_URL:
    ALLOWED_HOSTS.append(split_domain_port(PUBLIC_URL.host)[0])
if PUBLIC_URL and PUBLIC_URL.scheme == "https":
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_HSTS_SECONDS = 24 * 60 * 60
# HSTS for subdomains, and preloading, are for the owner of the domain to decide.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.postgres",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "django_htmx",
    "drf_spectacular_sidecar",
    "huwic_base.web",
    "huwic_base.accounts",
    "huwic_base.jobs",
    "induction",
    "annotation",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "huwic_base.accounts.audit.AuditMiddleware",
    "huwic_base.jobs.restarting.RestartMiddleware",
    "huwic_base.web.middleware.RequestLimitsMiddleware",
    "huwic_base.web.middleware.SignInRequiredMiddleware",
    "huwic_base.web.middleware.UserErrorMiddleware",
    "axes.middleware.AxesMiddleware",
]

DATABASES = {
    "default": {
        **env.db_url("DATABASE_URL", default="postgresql:///huwic"),
        "CONN_MAX_AGE": None,
        "CONN_HEALTH_CHECKS": True,
    }
}
if "postgresql" not in str(DATABASES["default"].get("ENGINE")):
    raise ImproperlyConfigured("DATABASE_URL must name a PostgreSQL database.")
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

CELERY_BROKER_URL = env.str("REDIS_URL", default="redis+socket:///nonexistent")
CELERY_BROKER_TRANSPORT_OPTIONS = {"socket_connect_timeout": 2}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
# A busy worker must not hold parts that an idle one could start.
CELERY_WORKER_DISABLE_PREFETCH = True
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_MAX_MEMORY_PER_CHILD = 400_000  # KiB; gives memory back after a large part
CELERY_TASK_IGNORE_RESULT = True

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword")
]
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AXES_FAILURE_LIMIT = "huwic_base.accounts.throttling.failure_limit"
AXES_COOLOFF_TIME = timedelta(minutes=5)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_CALLABLE = "huwic_base.accounts.throttling.throttled_name"
AXES_CLIENT_IP_CALLABLE = "huwic_base.accounts.throttling.client_address"
AXES_LOCKOUT_TEMPLATE = "accounts/locked_out.html"
AXES_DISABLE_ACCESS_LOG = True  # the audit trail records sign-ins
AUDIT_WORDING = "huwic_site.audit_wording.WORDING"
# These routes keep a history of their own, have a secret in their address, change no data, or
# would reveal disputes to an admin who also annotates.
UNAUDITED_ROUTES = {
    "sign-in",
    "invitation",
    "language",
    "job-upload-delete",
    "api-campaign-next",
    "api-assignment-answer",
    "api-item-decision",
    "api-item-comments",
    "item-retag",
    "item-ruling",
    "item-discussion",
}
LOGIN_URL = LOGOUT_REDIRECT_URL = "sign-in"
LOGIN_REDIRECT_URL = "home"
# Browsers share cookies between ports, so other programs on localhost would clash with ours.
SESSION_COOKIE_NAME = "huwic_session"
CSRF_COOKIE_NAME = "huwic_csrf"

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "huwic_base.accounts.authentication.HashedTokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["huwic_base.accounts.access.IsAdmin"],
    "DEFAULT_PARSER_CLASSES": [
        "huwic_base.web.api.JSONParser",
        "rest_framework.parsers.FormParser",
        "rest_framework.parsers.MultiPartParser",
    ],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PAGINATION_CLASS": "huwic_base.web.api.Pagination",
    "DEFAULT_SCHEMA_CLASS": "huwic_base.web.schema.ViewSchema",
    "EXCEPTION_HANDLER": "huwic_base.web.api.handle_error",
    "NUM_PROXIES": max(env.int("HUWIC_PROXIES", default=1 if PUBLIC_URL else 0), 0),
}
SPECTACULAR_SETTINGS = {
    "TITLE": "HuWiC Workbench",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SCHEMA_PATH_PREFIX_TRIM": True,
    "COMPONENT_SPLIT_REQUEST": True,
    "COMPONENT_SPLIT_PATCH": False,
    "POSTPROCESSING_HOOKS": [],  # keeps enums inline
    "SORT_OPERATIONS": False,  # keeps the order of the URLs
}

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.contrib.humanize.templatetags.humanize",
                "django.templatetags.i18n",
                "django.templatetags.static",
                "huwic_base.web.tags",
            ],
            "libraries": {path.split(".")[1]: path for path in modules_named("tags", FEATURES)},
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
FORM_RENDERER = "huwic_base.web.forms.Renderer"

STATIC_URL = f"{FORCE_SCRIPT_NAME}/static/"
STATICFILES_DIRS = [_ASSETS / "static"]
WHITENOISE_USE_FINDERS = True  # a few small files: no collecting step is needed

FILE_UPLOAD_TEMP_DIR = WORK_FOLDER  # on the data's disk, so that keeping an upload is a rename
MAX_UPLOAD_BYTES = env.int("HUWIC_MAX_UPLOAD_GB", default=20) * 10**9
DATA_UPLOAD_MAX_NUMBER_FILES = 5_000
DATA_UPLOAD_MAX_NUMBER_FIELDS = 20_000

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("hu", "Magyar")]
LOCALE_PATHS = [_PACKAGE / "locale"]
FORMAT_MODULE_PATH = "huwic_site.formats"
LANGUAGE_COOKIE_NAME = "huwic_language"
LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60
TIME_ZONE = env.str("HUWIC_TIME_ZONE", default="Europe/Budapest")

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"stderr": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["stderr"], "level": "ERROR"},
    "loggers": {"django": {"level": "ERROR"}},
}

"""Every test process has its own PostgreSQL, Redis and data folder."""

import json
import os
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path

import psycopg2
import pytest
from django.utils import translation
from hypothesis import settings as hypothesis_settings

from huwic_site.launcher import workbench
from huwic_site.tuning import tune_process

pytest.register_assert_rewrite("tests.fixtures")
pytest_plugins = [
    f"tests.fixtures.{file.stem}" for file in Path(__file__).parent.glob("fixtures/*.py")
]

hypothesis_settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=60
)
hypothesis_settings.load_profile("seeded")

SHARED = Path(__file__).resolve().parents[2] / "shared"
SLOW_FIXTURES = {"browser", "installation", "shared", "start_worker"}


def pytest_configure(config):
    tune_process()
    if config.getoption("numprocesses"):
        return  # this process only hands tests out, and its workers must inherit no servers
    stack = ExitStack()
    config.add_cleanup(stack.close)
    for variable in ("DATABASE_URL", "REDIS_URL", "HUWIC_IMPORT_FOLDER"):
        os.environ.pop(variable, None)  # never the developer's own servers or files
    os.environ["HUWIC_HOME"] = stack.enter_context(tempfile.TemporaryDirectory(prefix="huwic-"))
    stack.enter_context(workbench(migrate=False))

    from django.conf import settings

    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    settings.DATABASES["default"]["CONN_MAX_AGE"] = 0
    settings.WHITENOISE_AUTOREFRESH = True  # or each new client would list every static file
    _stop_waiting_for_the_disk()


def _stop_waiting_for_the_disk():
    """This server is thrown away. The tests that kill PostgreSQL start their own."""
    with closing(psycopg2.connect(os.environ["DATABASE_URL"])) as connection:
        connection.autocommit = True
        connection.cursor().execute("ALTER SYSTEM SET fsync = off")
        connection.cursor().execute("SELECT pg_reload_conf()")


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    """Slow files go first, so that the processes end together. Each file stays in one piece."""
    yield
    slow = {item.path for item in items if SLOW_FIXTURES & set(getattr(item, "fixturenames", ()))}
    items.sort(key=lambda item: (item.path not in slow, item.path))


@pytest.fixture(autouse=True)
def english_afterwards():
    """A request leaves its language active in this thread."""
    yield
    translation.deactivate()


@pytest.fixture(scope="session")
def django_db_keepdb():
    """The whole server is thrown away, so there is no need to drop the database first."""
    return True


@pytest.fixture(scope="session")
def shared():
    """The folder of real data beside the checkout."""
    if not SHARED.is_dir():
        pytest.skip("../shared is absent")
    return SHARED


@pytest.fixture
def finish_job(db):
    """Do a job here and now: gives its result, or raises a `HuwicError` with its error."""
    from huwic_base.jobs import foreground

    return foreground.run


@pytest.fixture
def huwic(db):
    """Run a command in this process: gives its output, parsed after --json, or raises its error."""
    from typer.testing import CliRunner

    from huwic_site.cli import app

    def run(*arguments):
        result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout) if "--json" in arguments else result.stdout

    return run

"""Whether a PostgreSQL that somebody else runs can hold the data."""

from django.db import connection

from huwic_base.errors import HuwicError
from huwic_base.models import HUNGARIAN_ORDER


def check_database() -> None:
    """Raise an error that says what it lacks. Django refuses too old a version on connecting."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT current_setting('server_encoding'),"
            " EXISTS (SELECT FROM pg_collation WHERE collname = %s),"
            " has_schema_privilege(current_schema(), 'CREATE')",
            [HUNGARIAN_ORDER],
        )
        encoding, has_collation, may_create_tables = cursor.fetchone()
    if encoding != "UTF8":
        lack = f"Its encoding is {encoding}. Create it with ENCODING 'UTF8'."
    elif not has_collation:
        lack = f"It has no collation “{HUNGARIAN_ORDER}”. Use a PostgreSQL that is built with ICU."
    elif not may_create_tables:
        lack = "This user may not create tables in it. Make them the database's owner."
    else:
        return
    raise HuwicError(f"The database of DATABASE_URL cannot be used. {lack}")

"""Loading a query into a polars data frame, for reports."""

import io
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from django.db import connection
from django.db.models import QuerySet

if TYPE_CHECKING:
    from polars import DataFrame


def frame_of(rows: QuerySet[Any, Any], columns: Mapping[str, type]) -> "DataFrame":
    """A `values_list` under the given names and types. COPY makes no Python object of any cell."""
    import polars as pl

    query, parameters = rows.query.sql_with_params()
    out = io.BytesIO()
    with connection.cursor() as cursor, connection.wrap_database_errors:
        bound = cursor.mogrify(query, parameters).decode()
        cursor.copy_expert(f"COPY ({bound}) TO STDOUT (FORMAT csv)", out)
    return pl.read_csv(
        out.getvalue(), has_header=False, schema=pl.Schema(columns), raise_if_empty=False
    )

"""Normalising the cells of tables, which people and spreadsheets write in many ways."""

import re
import unicodedata
from decimal import Decimal
from functools import lru_cache

BLANKS = frozenset({"", "na", "n/a", "#n/a", "#hiányzik", "nan"})
"""The keywords with which R, pandas and Excel write that a value is missing."""

_WHOLE_NUMBER = re.compile(r"(-?\d+|\d{1,3}(?: \d{3})+)(?:[.,]00?)?", re.ASCII)
_WITH_EXPONENT = re.compile(r"\d(?:[.,](\d{1,20}))?[eE]\+(\d\d)", re.ASCII)
_SHORTENED_FROM = 11
"""The exponent from which Excel saves only the first digits of a number."""


def keyword(cell: str) -> str:
    """Normalise case, spaces and a final full stop, for comparison with fixed words.

    >>> keyword(" Set  aside."), keyword("\uff34")
    ('set aside', 't')
    """
    return " ".join(unicodedata.normalize("NFKC", cell).casefold().split()).removesuffix(".")


@lru_cache(maxsize=1 << 12)  # A table repeats its names from row to row.
def identifier(cell: str) -> str:
    """A name with its accents composed or, if it is a whole number, its bare digits.

    "1,000" and "1.10" stay as they are, since nothing tells what their marks mean.

    >>> [identifier(cell) for cell in ("7.0", "7,00", "1 200", "1,2E+03", "007", "1.10")]
    ['7', '7', '1200', '1200', '007', '1.10']
    """
    number = unicodedata.normalize("NFKC", cell)
    if whole := _WHOLE_NUMBER.fullmatch(number):
        return whole[1].replace(" ", "")
    if _WITH_EXPONENT.fullmatch(number):
        value = Decimal(number.replace(",", "."))
        if value == int(value):
            return str(int(value))
    return unicodedata.normalize("NFC", cell)


def is_formula_error(cell: str) -> bool:
    """Whether a spreadsheet wrote this in place of a formula's value.

    >>> is_formula_error("#DIV/0!"), is_formula_error("#NÉV?"), is_formula_error("#12")
    (True, True, False)
    """
    return cell.startswith("#") and cell.endswith(("!", "?")) and cell.isupper()


def has_lost_digits(cell: str) -> bool:
    """Whether a spreadsheet has cut a long number down to its first digits.

    >>> has_lost_digits("1.23457E+11"), has_lost_digits("1E+03")
    (True, False)
    """
    found = _WITH_EXPONENT.fullmatch(cell)
    return found is not None and int(found[2]) >= max(_SHORTENED_FROM, len(found[1] or "") + 1)

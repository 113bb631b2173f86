"""Why a figure is undefined, or should be read with care."""

from huwic_base.i18n import gettext as _


def no_shared_items() -> str:
    """Why there is no agreement without items that two annotators labelled."""
    return _("There are no shared items: no item has a label from two annotators.")


def nothing_to_compare() -> str:
    """Why a share of no items is undefined."""
    return _("There is nothing to compare yet.")


def one_label() -> str:
    """Why kappa and alpha are undefined when all answers are alike."""
    return _("All answers are the same label, so agreement cannot be told from chance.")


def one_label_each() -> str:
    """Why Cohen's kappa is undefined when each pair of annotators used one label."""
    return _("Those who share items gave them all one label, so chance would do as well.")


def skew(label: str, share: float) -> str:
    """The warning that `label` has so large a share of the answers."""
    return _(
        "The labels are skewed: {share:.1%} of the answers are “{label}”. Chance alone then gives "
        "high agreement, so kappa and alpha can be low although few items are disputed. "
        "Read them beside observed agreement and AC1."
    ).format(label=label, share=share)


def uneven_answers(*, used: int, left_out: int, fewest: int, most: int) -> str:
    """The note on items `used` and `left_out`, which have from `fewest` to `most` labels."""
    return _(
        "An item counts if it has at least two labels. Items used: {used:,}, with {labels} labels "
        "each. Left out: {left_out:,}. Observed agreement, Fleiss’ kappa and AC1 weigh each item "
        "alike; alpha weighs each answer alike."
    ).format(used=used, left_out=left_out, labels=most if fewest == most else f"{fewest}–{most}")


def few_items() -> str:
    """The warning for a small table."""
    return _("With so few items, the figures and even their intervals are rough.")


def few_shared_items() -> str:
    """The warning that annotators overlap too little for Cohen's kappa."""
    return _(
        "Most pairs of annotators share few items, which pulls Cohen’s kappa towards 0. "
        "Rely on alpha."
    )


def means_over_words() -> str:
    """The note that sense-tagged data is measured word by word."""
    return _(
        "Chance-corrected coefficients are computed for each word and then averaged, since pooling "
        "the senses of all words would inflate them. A word with one sense throughout has none."
    )

import pytest

from induction.core.corpus.spacing import rebuild_joins


def rebuilt(tokens, language):
    """A token that ends in + is hinted to join the next."""
    forms = [token.removesuffix("+") for token in tokens.split()]
    joins = rebuild_joins(forms, [token.endswith("+") for token in tokens.split()], language)
    return "".join(form + " " * (not join) for form, join in zip(forms, joins, strict=True)).strip()


@pytest.mark.parametrize(
    ("language", "tokens", "text"),
    [
        ("hu", "Azt mondta : „ Jó ( » szép « ) ! ”", "Azt mondta: „Jó (»szép«)!”"),
        ("hu", 'A " jó " és a " rossz " .', 'A "jó" és a "rossz".'),
        ("hu", 'Elég volt ! " – mondta .', 'Elég volt!" – mondta.'),
        ("hu", 'Vége , " mondta', 'Vége," mondta'),
        ("hu", "Tudod -e , hogy 1990 – 1995 közt 5 % ?", "Tudod-e, hogy 1990–1995 közt 5%?"),
        ("hu", "gépgyártó és -szerelő", "gépgyártó és -szerelő"),
        ("hu", "ház+ ( kert+ )+ – szép !+ Nem .", "ház (kert) – szép! Nem."),
        ("en", "It 's $ 5 , is n't it ? “ well+ -+ made ”", "It's $5, isn't it? “well-made”"),
        ("fr", "L' homme dit : « viens -tu ? » .", "L'homme dit : « viens-tu ? »."),
    ],
)
def test_rebuilt_text(language, tokens, text):
    assert rebuilt(tokens, language) == text

import pytest

from huwic_site.public_url import parse_public_url


@pytest.mark.parametrize(
    ("typed", "understood"),
    [
        ("https://Example.org:443/wic", "https://example.org/wic/"),
        ("http://[::1]:8080", "http://[::1]:8080/"),
    ],
)
def test_public_addresses(typed, understood):
    assert str(parse_public_url(typed)) == understood

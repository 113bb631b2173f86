import pytest

from huwic_base.errors import HuwicError
from tests.fixtures.texts import tarred, treebank, written_as


def test_add_list_credit_and_delete(huwic, tmp_path):
    file = tmp_path / "régi.vert"
    file.write_text(written_as("vertical", tagset="humor"), encoding="cp1250")
    added = huwic("corpus", "add", "régi", file, "--encoding=cp1250", "--licence=CC0", "--json")
    figures = {"tokens": 21, "sentences": 3, "occurrences": 3, "pair_types": 2}
    assert added.items() >= figures.items()
    assert huwic("corpus", "list", "--json") == {"corpora": [added | {"licence": "CC0"}]}
    credit = huwic("corpus", "credit", "régi", "--citation", "Kitalált", "--json")
    assert credit == {"licence": "CC0", "citation": "Kitalált"}
    huwic("corpus", "delete", "régi")
    assert huwic("corpus", "list", "--json") == {"corpora": []}


def test_add_a_tar_archive(huwic, tmp_path):
    (file := tmp_path / "ud.tgz").write_bytes(tarred(treebank()))
    assert huwic("corpus", "add", "ud", file, "--json")["tokens"] == 42


@pytest.mark.usefixtures("nerkor_online")
def test_get(huwic):
    assert huwic("corpus", "get", "nerkor", "--name", "modern", "--json")["name"] == "modern"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["add", "c", "nowhere"], "nowhere: there is no such file"),
        (["add", "c", ".", "--format", "csv"], "Choose from: conllu"),
        (["add", "c", ".", "--language", "de"], "no profile"),
        (["add", "c", ".", "--encoding", "hex"], "not an encoding"),
        (["add", "c", ".", "--columns", "form,tag"], "form, lemma and tag"),
        (["get", "mnsz"], "Choose from: nerkor"),
    ],
)
def test_wrong_arguments(huwic, arguments, cause):
    with pytest.raises(HuwicError, match=cause):
        huwic("corpus", *arguments)

import json

import pytest
from openpyxl import Workbook

from annotation.core.formats.predictions import Prediction, read_predictions
from huwic_base.errors import BadFile, BadInput


@pytest.fixture(params=["json", "csv"])
def read(request, tmp_path):
    def read_row(row, column=""):
        table = f"{','.join(row)}\n{','.join(map(str, row.values()))}\n"
        (path := tmp_path / "mine").write_text(
            json.dumps(row) if request.param == "json" else table
        )
        return read_predictions(path, column)

    return read_row


@pytest.mark.parametrize("column", ["prediction", "pred", "predicted_label", "Predicted Label"])
def test_the_prediction_is_read_and_not_the_gold_label_beside_it(read, column):
    file, found, lines = read({"idx": 10, "label": "T", column: "F", "confidence": 0.9})
    assert (file, found) == ("mine", column.lower().replace(" ", "_"))
    assert lines == [Prediction("different", idx="10")]


@pytest.mark.parametrize(
    "others", [{"output": "F"}, {"bert": 0.3}, {"pred": "F", "prediction": "T"}, {"gold": "F"}]
)
def test_a_column_that_is_not_evident_is_asked_for(read, others):
    with pytest.raises(BadInput, match=rf"mine: which column .*{', '.join(others)}, label"):
        read({"idx": 1, "label": "T", **others})


def test_a_named_column_is_read_unless_it_is_the_gold_one(read):
    row = {"idx": 1, "label": "T", "pred": "T", "presupposed": "T", "my_bert": "F"}
    assert read(row, "my_bert").lines[0].label == "different"
    assert read({"idx": 1, "label": "F", "gold": "T"}, "label").lines[0].label == "different"
    for column in ("label", "presupposed"):
        with pytest.raises(BadInput, match="has the gold labels"):
            read(row, column)
    with pytest.raises(BadInput, match="no column “other”"):
        read(row, "other")


def test_labels_without_a_heading_do_not_leave_the_gold_ones_to_be_scored(read, tmp_path):
    workbook = Workbook()
    for row in (["idx", "label"], [7, "T", "F"]):
        workbook.active.append(row)
    workbook.save(tmp_path / "mine.xlsx")
    with pytest.raises(BadFile, match="has no heading"):
        read_predictions(tmp_path / "mine.xlsx")
    with pytest.raises(BadFile, match="has no heading"):
        read({"idx": 7, "label": "T", "": "F"})
    assert read({"": 2, "idx": 7, "label": "T"}).lines == [Prediction("same", idx="7")]


def test_two_spellings_of_a_heading_are_refused(read):
    with pytest.raises(BadFile, match="two columns are headed “label”"):
        read({"idx": 7, "Label": "F", "label": "T"})

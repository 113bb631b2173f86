import json

import pytest

from annotation.core.campaigns.items import Fault, ItemDraft, UsageDraft


def test_any_text_is_stored_as_it_is(campaign_of):
    text = 'ő\t\\N \\. "a"\r\n\\t 🙂'
    tokens = ((text, "X", "", 0, 1),)
    usage = UsageDraft(text, 0, 1, noun="\\N", tokens=tokens, score=0.5, faults=(Fault("rare", 1),))
    stored = campaign_of([ItemDraft(text, (usage,), rank=0)]).items.get()
    assert (stored.lemma, stored.rank, stored.overlap) == (text, 0, None)
    stored = stored.usages.get()
    assert (stored.text, stored.noun, stored.score) == (text, "\\N", 0.5)
    assert stored.tokens == json.loads(json.dumps(tokens))


@pytest.mark.parametrize(
    "text", ["", "\\.", "a\n\\.\nb", "a\r\n\\.\r\nb", "\r", "\n", '"', ",", " "]
)
def test_text_that_means_something_in_csv_is_stored_as_it_is(campaign_of, text):
    usage = UsageDraft("a", 0, 1, before=text, after=text, sentence_number=0)
    item = campaign_of([ItemDraft("a", (usage, usage), distinction=text)]).items.get()
    assert (item.distinction, item.rank) == (text, None)
    stored = item.usages.values_list("before", "after", "sentence_number", "score")
    assert list(stored) == [(text, text, 0, None)] * 2

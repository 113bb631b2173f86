import json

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

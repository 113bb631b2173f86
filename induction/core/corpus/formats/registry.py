"""The formats in the order in which they are tried. `options.FORMATS` names the tagged ones."""

from induction.core.corpus.formats import conll, slash, tei, text, vertical

READERS = {
    "tei": tei.TEI,
    "conllup": conll.CONLLU_PLUS,
    "emtsv": conll.EMTSV,
    "conllu": conll.CONLLU,
    "slash": slash.SLASH,
    "text": text.TEXT,
    "vertical": vertical.VERTICAL,
}

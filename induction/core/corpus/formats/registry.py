"""The formats under their names in `options.FORMATS`, in the order in which they are tried."""

from induction.core.corpus.formats import conll, slash, tei, vertical

READERS = {
    "tei": tei.TEI,
    "conllup": conll.CONLLU_PLUS,
    "emtsv": conll.EMTSV,
    "conllu": conll.CONLLU,
    "slash": slash.SLASH,
    "vertical": vertical.VERTICAL,
}

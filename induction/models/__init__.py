from induction.models.corpora import Corpus

__all__ = ["Corpus"]

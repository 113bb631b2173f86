"""The words and spellings, by language, that show a sentence to be a poor example."""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class SentenceCues:
    """The cues of one language."""

    openers: frozenset[str] = frozenset()
    """At the start of a sentence, they tie it to the one before."""
    references: frozenset[str] = frozenset()
    """Anywhere, they need the text around them."""
    subordinators: frozenset[str] = frozenset()
    """A clause that begins with one cannot be the main clause."""
    old_words: re.Pattern[str] | None = None
    """Matches the whole of a part of speech, a space and a word in lower case."""
    old_phrases: re.Pattern[str] | None = None
    shortened_vowels: tuple[str, str] = ("", "")
    """Long vowels, and the short ones that older printing has in their place."""
    regular_shortening: re.Pattern[str] | None = None
    """Matches a lemma, a space and an ending before which today's spelling shortens it too."""
    past_tense: re.Pattern[str] | None = None
    """Matches an adjective that could be a verb in the past tense."""
    agent_participles: re.Pattern[str] | None = None
    """Matches an adjective that could be a noun for whoever does something."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_HUNGARIAN = SentenceCues(
    openers=_words(
        """de és s mert pedig hanem vagy sőt hiszen hisz tehát aztán azután utána majd erre ezért
        azért ezzel azzal így úgy akkor ekkor ott itt innen onnan oda ide ez ezt azt ezek azok ezen
        ennek annak ebben abban ebből ehhez ettől ami amit amely mely aki akit hogy mint mintha
        vagyis azaz illetve valamint továbbá viszont ám mégis csakhogy különben egyébként végül
        végre közben ezalatt eközben azóta addig emellett ugyanakkor ráadásul másrészt nos hát no
        na igen meg is mindez mindezt annál abban abból arra oly olyan ehelyett legalábbis"""
    ),
    references=_words(
        """ő őt ők őket neki nekik vele velük tőle tőlük róla róluk hozzá hozzájuk benne bennük
        belőle belőlük rajta rajtuk nála náluk őneki övé ez ezt ezek ezeket ezen e eme ama ennek
        ezeknek ebben ezekben ebből ebbe ehhez ettől erre erről ezzel ezekkel ennél emez amaz ilyen
        ilyenek ilyenkor efféle ekkor ekkora ennyi ugyanez ugyanezt ugyanaz ugyanilyen ugyanitt
        itt ott onnan innen azonban viszont ugyanis tehát ellenben szintén ezért emiatt ezután
        ezáltal továbbá mégis fenti alábbi előbbi utóbbi említett előző másik többi például"""
    ),
    subordinators=_words(
        """hogy mintha mint mert ha míg mig amíg mikor amikor midőn mivel bár noha ahol hol ahogy
        amint aki akik akit akinek akivel ki kik kit kinek ami amit aminek amivel amitől amely
        amelyek amelyet amelynek amelyben amelyen amelyre amellyel amelyeket mely melyek melyet
        melynek melyben melyen melyre mellyel melyeket melyekről melyből"""
    ),
    old_words=re.compile(
        r"""\w+\ (?:
            \w*(?:cz|lyly|nyny|gygy)\w*
            | igy|ugy|amugy|mig|amig|tul|uj|ujra|ur|kivül|mindíg|ezuttal|minő|oh|ah|vóna|vót
            | vala|valának|valék|lőn|vőn|tőn|imigy|ekkép|midőn|mikép|kend|nékem|néki|véle
            | (?:mond|felel|kérd|kérdez|kiált|folytat|gondol|válaszol|viszonz|sóhajt|suttog)[áé]k?
            | \w*nyil(?:t|ik|ott|ó)
        )
        | ADJ\ \w{2,}[uü]
        | (?:VERB|ADJ|ADV)\ \w{2,}(?<!ny)(?<![vh])it(?:ott|ett|va|ve|ani|eni|ja|ják|ik|ó|ő)\w*
        | VERB\ \w{2,}(?:[^n][áé]|[^n][áé]n[ae]k|[^n]ám|[^n]ém)
        | VERB\ \w{3,}(?:tatik|tetik|ttatott|ttetett|ttaték)
        """,
        re.VERBOSE,
    ),
    old_phrases=re.compile(r"\b[Aa] (?:ki(?:t|k|nek)?|mely\w*|mint|mikor|hol|hogy|m[ií]g|mit)\b"),
    shortened_vowels=("íúű", "iuü"),
    regular_shortening=re.compile(
        r"(?:ín|\w*(?:út|úr|víz|tűz|szűz|híd|nyíl|nyúl|lúd|rúd|fű|fiú)) (?!ért)[aáeéuükv]\w*"
    ),
    past_tense=re.compile(r"\w+(?:[oeö]tt|[lnrjyz]t|[ae]dt)"),
    agent_participles=re.compile(r"\w{3,}(?<!ls)[óő]"),
)

_CUES = {
    "hu": _HUNGARIAN,
    "en": SentenceCues(
        openers=_words(
            """and but or so yet then also however therefore thus instead besides moreover
            furthermore meanwhile this that these those which such he she they it"""
        ),
        references=_words("this these those such former latter above aforementioned here"),
        subordinators=_words("which who whom whose that because although when while if"),
        old_words=re.compile(r"\w+ (?:thou|thee|thy|thine|hath|doth|shalt|shew\w*|to-day)"),
    ),
    "fr": SentenceCues(
        openers=_words(
            """et mais ou donc or car puis ensuite alors ainsi cependant pourtant toutefois ce cet
            cette ces cela ceci ça il elle ils elles"""
        ),
        references=_words("cet cette ces cela ceci celui-ci celle-ci ceux-ci ici là ledit ladite"),
    ),
}


def cues_of(language: str) -> SentenceCues:
    """The cues for a language code. An unknown language has none."""
    return _CUES.get(language, SentenceCues())

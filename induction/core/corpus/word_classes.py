"""Recognising names, numerals, dates and other words that are seldom worth splitting."""

import re
from collections.abc import Collection
from enum import StrEnum
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from induction.core.corpus.collocates import ADJECTIVE, NOUN, VERB
from induction.core.corpus.parts_of_speech import is_adjective

if TYPE_CHECKING:
    from induction.core.corpus.index import CorpusIndex


class WordClass(StrEnum):
    """Words whose candidates seldom are meanings (section 4.3.2 of the paper)."""

    NAME = "name"
    PRONOUN = "pronoun"
    NUMERAL = "numeral"
    MEASURE = "measure"
    DATE = "date"
    COLOUR = "colour"
    NATIONALITY = "nationality"
    INTENSIFIER = "intensifier"
    MAGNITUDE = "magnitude"
    AUXILIARY = "auxiliary"
    LIGHT_VERB = "light_verb"


_OF_VERBS = (WordClass.AUXILIARY, WordClass.LIGHT_VERB)
_OF_ADJECTIVES = (WordClass.INTENSIFIER, WordClass.MAGNITUDE)
WORD_CLASSES = {
    ADJECTIVE: [each for each in WordClass if each not in _OF_VERBS],
    NOUN: [each for each in WordClass if each not in _OF_VERBS + _OF_ADJECTIVES],
    VERB: list(_OF_VERBS),
}
"""The classes that the words of each part of speech can be in."""

NAME_SHARE = 0.6

_HU_NUMBER = (
    "(?:egy|kett[eő]|két|három|négy|öt|hat|hét|nyolc|kilenc|t[ií]z|tizen|húsz|huszon|harminc"
    "|negyven|ötven|hatvan|hetven|nyolcvan|kilencven|száz|ezer|millió|milliárd|fél|több|sok)*"
)

# Each alternative matches a whole lemma. Spaces separate alternatives.
_ADJECTIVE_PATTERNS = {
    "hu": {
        WordClass.PRONOUN: """mégoly
            (?:am?|ugyan|épp|csak|akár|bár|vala|sem)?(?:o|m?i)(?:l?ly|j)(?:[ae]n)?
            (?:ugyan|a|akár|bár|vala|fele)?m?[ae]kkora (?:akár|bár|vala|se|a)?mely(?:ik)?
            .*(?:féle|fajta) (?:minden|bármi|semmi|ilyen|olyan)nemű ilyesmi olyasmi minő
            egyik másik egyik-másik mindegyik mindenik némelyik némely más egyéb többi n[eé]hány
            [ae]ddigi mostani [ae]kkori itteni ottani [ae]bbéli ilyen-olyan h[aá]nyadik""",
        WordClass.NUMERAL: rf"""[\d.,/–-]+(?:-?[aeoö]s|-?[aeoö]?dik)? [ivxlc]+\.
            {_HU_NUMBER}(?:első|második|(?:egye|kette|harma|negye|ötö|hato|hete|nyolca|kilence
            |tize|husza|harminca|vene|vana|száza|ezre)dik)
            {_HU_NUMBER}(?:kettes|hármas|négyes|ötös|hatos|hetes|nyolcas|kilences|t[ií]zes
            |h[uú]szas|harmincas|venes|vanas|százas|ezres|milliós|milliárdos)
            {_HU_NUMBER}(?:egy|két|három|négy|öt|hat|hét|tíz|száz|ezer)sz[eoö]r[eoö]s""",
        WordClass.MEASURE: rf"""[\d.,/–-]*{_HU_NUMBER}(?:(?:kilo|centi|milli|négyzet|köb)?méteres
            |centis|kilós|(?:kilo)?grammos|tonnás|mázsás|(?:milli)?literes|hektáros|holdas|fokos
            |százalékos|forintos|dolláros|eurós|koronás|éves|évi|esztendős|hónapos|órás
            |órai|(?:másod)?perces|fős|tagú|oldalas|wattos|lóerős)
            .*(?:év|évtized|század|hónap|hét|nap|órá|perc|méter|kiló|gramm|tonná|liter|hektár
            |forint|dollár|euró|százalék)nyi
            (?:\d+|két|három|négy|öt|hat|nyolc|tíz|több)-?(?:napos|napi|hetes|heti|havi)
            [\d.,]*(?:%|k?m|cm|mm|k?g|m?l|ft|m2|°c)-[aeoö]s""",
        WordClass.DATE: """(?:hétfő|kedd|szerda|csütörtök|péntek|szombat|vasárnap|tegnap
            |tegnapelőtt|holnap|tavaly|január|február|március|április|május|június|július
            |augusztus|szeptember|október|november|december|tavasz|ősz|reggel|délelőtt|délután
            |hajnal|éjszaka|éjjel|század|hétvég)i mai idei nyári téli esti""",
        WordClass.COLOUR: """(?:halvány|sötét|világos|hó|ég|vér|arany|ezüst|szén|korom|tűz|élénk
            |narancs|citrom)?(?:fehér|fekete|szürke|piros|vörös|kék|zöld|sárga|barna|lila)(?:[eoaö]?s)?
            .+(?<!sok)(?<!való)(?<!egy)színű rózsaszín bíbor bordó drapp türkiz""",
        WordClass.NATIONALITY: """magyar német angol francia olasz spanyol portugál orosz ukrán
            lengyel cseh szlovák szlovén horvát szerb bosnyák albán román bolgár görög török
            osztrák svájci belga holland dán svéd norvég finn észt lett litván ír skót brit szovjet
            jugoszláv amerikai kanadai mexikói brazil argentin ausztrál kínai japán koreai indiai
            arab perzsa izraeli iráni iraki egyiptomi szláv tót oláh sváb szász porosz bajor""",
        WordClass.INTENSIFIER: """borzalmas borzasztó iszonyatos iszonyú rettenetes rettentő
            szörnyű szörnyűséges rémes rémséges rémítő irtózatos irtó félelmetes elképesztő
            hihetetlen eszméletlen fantasztikus""",
        WordClass.MAGNITUDE: """nagy óriási hatalmas roppant tetemes jókora temérdek gigantikus
            kolosszális irdatlan""",
    },
    "en": {
        WordClass.PRONOUN: "such other another same own",
        WordClass.NUMERAL: r"""\d+(?:st|nd|rd|th) first second third fourth fifth sixth seventh
            eighth ninth tenth""",
        WordClass.MEASURE: r"\w+-(?:year|month|week|day|hour|minute|mile|foot|inch)(?:-old|-long)?",
        WordClass.DATE: "daily weekly monthly yearly annual",
        WordClass.COLOUR: "white black gr[ae]y red blue green yellow brown purple pink orange",
        WordClass.INTENSIFIER: "terrible awful horrible dreadful terrific incredible",
        WordClass.MAGNITUDE: "big large great huge enormous vast immense",
    },
    "fr": {
        WordClass.PRONOUN: "tel autre même quel quelconque",
        WordClass.NUMERAL: r"\d+(?:e|er) premier second .+ième",
        WordClass.DATE: "quotidien hebdomadaire mensuel annuel",
        WordClass.COLOUR: "blanc noir gris rouge bleu vert jaune brun violet rose orange",
        WordClass.INTENSIFIER: "terrible horrible affreux épouvantable effroyable incroyable",
        WordClass.MAGNITUDE: "grand gros énorme immense vaste gigantesque",
    },
}
# Words that also have full meanings, such as "nap" and "fog", are left to review.
_NOUN_PATTERNS = {
    "hu": {
        WordClass.NUMERAL: r"[\d.,/–-]+ millió milliárd tucat",
        WordClass.MEASURE: """(?:kilo|centi|milli|négyzet|köb)?méter (?:kilo)?gramm kiló tonna mázsa
            liter hektár százalék forint dollár euró fillér krajcz?ár""",
        WordClass.DATE: """hétfő kedd szerda csütörtök péntek szombat vasárnap január február
            márcz?ius április május június július augusztus szeptember október november
            decz?ember""",
    },
    "en": {WordClass.DATE: "(?:mon|tues|wednes|thurs|fri|satur|sun)day"},
    "fr": {WordClass.DATE: "(?:lun|mar|mercre|jeu|vendre|same)di dimanche"},
}
_VERB_PATTERNS = {
    "hu": {WordClass.AUXILIARY: "van lesz kell lehet szokik muszáj akar méltóztatik"},
    "en": {WordClass.AUXILIARY: "be have do can could may might must shall should will would"},
    "fr": {WordClass.AUXILIARY: "être avoir pouvoir devoir falloir"},
}
_PATTERNS = {ADJECTIVE: _ADJECTIVE_PATTERNS, NOUN: _NOUN_PATTERNS, VERB: _VERB_PATTERNS}


@lru_cache(maxsize=1 << 14)
def word_class_of(word: str, language: str, pos: str = ADJECTIVE) -> WordClass | None:
    """The class that a word's form puts it in.

    >>> word_class_of("hétfői", "hu"), word_class_of("napos", "hu")
    (<WordClass.DATE: 'date'>, None)
    """
    return next((c for c, form in _forms(language, pos).items() if form.fullmatch(word)), None)


def name_shares(index: "CorpusIndex", adjectives: Collection[str]) -> dict[str, float]:
    """For each adjective, how often it is capitalised or its stem is tagged as a name (0 to 1)."""
    if not is_adjective(index.pos):
        return index.capitalised_share(adjectives)
    name_stems = index.language.orthography.name_stems
    stems = {adjective: name_stems(adjective) for adjective in adjectives}
    proper = index.proper_noun_freq(stem for own in stems.values() for stem in own)
    common = index.noun_freq(stem for stem, freq in proper.items() if freq)
    named = {stem: proper[stem] / (proper[stem] + freq + 1) for stem, freq in common.items()}
    return {
        adjective: max([capitals, *(named.get(stem, 0) for stem in stems[adjective])])
        for adjective, capitals in index.capitalised_share(adjectives).items()
    }


@cache
def _forms(language: str, pos: str) -> dict[WordClass, re.Pattern[str]]:
    return {
        word_class: re.compile("|".join(re.sub(r"\s+\|", "|", pattern).split()))
        for word_class, pattern in _PATTERNS[pos].get(language, {}).items()
    }

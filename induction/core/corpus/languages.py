"""What the method needs to know about a language."""

from dataclasses import dataclass

from huwic_base.errors import BadInput
from huwic_base.i18n import gettext as _
from induction.core.corpus.orthography import (
    ENGLISH_ORTHOGRAPHY,
    FRENCH_ORTHOGRAPHY,
    HUNGARIAN_ORTHOGRAPHY,
    Orthography,
)
from induction.core.corpus.relations import by_case, by_dependency, by_order
from induction.core.corpus.relations.grammar import Grammar, Relation, words

_NO_RULES = Orthography()


@dataclass(frozen=True)
class Language:
    """A language's profile: how its words and their collocates are found."""

    code: str
    name: str
    noun_offset: int
    """Where the noun stands: 1 after its adjective, -1 before it."""
    nominative_singular_only: bool
    vague_nouns: frozenset[str]
    """Nouns that go with any sense, and so support none (the paper's rule 3.b)."""
    grammar: Grammar
    pipeline: str
    """The spaCy pipeline to recommend for plain text."""
    orthography: Orthography


_HUNGARIAN = Grammar(
    relations=(
        Relation("adjective", by_order.adjective_before, by_dependency.adjective),
        Relation("possessor", by_case.possessor, by_dependency.possessor),
        Relation("subject", by_case.subject, by_dependency.subject),
        Relation("object", by_case.direct_object, by_dependency.direct_object),
        Relation("argument", by_case.argument, by_dependency.argument),
    ),
    non_words=words(
        """van lesz volna vala való nincs sincs nincsen sincsen kell kellet lehet szabad szokik
        muszáj levő lévő című nevű valami valaki semmi senki minden mindenki más egyéb ugy igy hát
        mondá maga egymás sok mindenféle kapcsolatban alapján esetén esetében érdekében keretében
        során számára részére részéről ellenére következtében értelmében tekintetében"""
    ),
    auxiliaries=words(
        """fog akar tud kell kellet lehet szabad szokik szeret kezd mer bír próbál igyekszik kíván
        óhajt sikerül tetszik látszik talál méltóztatik iparkodik készül szándékozik muszáj illik
        van lesz elkezd megpróbál"""
    ),
    light_verbs=words(
        "ad áll ér esik fog folytat gyakorol hoz jön jut kap kerül nyújt tart tesz végez vesz vet"
    ),
    negating_affix="t[ae]?l[ae]n$",
    false_verbs="[ií]t[oeö]t$",
    inner_conjunctions=words("is sem se pedig azonban ugyanis viszont tehát hát"),
    clitics=words("is sem se nem ne -e e volna csak"),
    time_nouns=words(
        """nap este reggel éjjel éjszaka délután délelőtt másnap vasárnap hétfő tegnap holnap
        idő év hét hónap óra perc pillanat esztendő alkalom"""
    ),
    preverbs=words(
        """meg el ki be fel föl le át össze vissza szét széjjel elő észre létre tönkre agyon utol
        közzé jóvá"""
    ),
    adverbial_preverbs=words(
        """rá reá bele belé oda ide haza hozzá neki alá körül végig tovább előre hátra félre
        keresztül túl közbe abba egybe ketté közre végre végbe helyre szerte utána ellen külön
        együtt újra újjá véghez szembe fenn fönn által"""
    ),
    preverb_spellings={"föl": "fel", "reá": "rá", "belé": "bele", "fönn": "fenn"},
    prefixed_auxiliaries=words("elkezd megpróbál"),
)
_ENGLISH = Grammar(
    relations=(
        Relation("adjective", by_order.adjective_before, by_dependency.adjective),
        Relation("possessor", by_order.possessor, by_dependency.possessor),
        Relation("subject", by_order.subject, by_dependency.subject),
        Relation("object", by_order.direct_object, by_dependency.direct_object),
        Relation("argument", by_order.argument, by_dependency.argument),
    ),
    non_words=words("be have do something anything nothing everything someone anyone everyone"),
    time_nouns=words("today yesterday tomorrow tonight time day night week month year morning"),
    light_verbs=words("come get give go hold keep make pay put take"),
    negating_affix="^(un|in|im|il|ir|dis|non)|less$",
    possessives=words("my your his its our their"),
    compounds_end_in_head=True,
)
_FRENCH = Grammar(
    relations=(
        Relation("adjective", by_order.adjective_beside, by_dependency.adjective),
        Relation("subject", by_order.subject, by_dependency.subject),
        Relation("object", by_order.direct_object, by_dependency.direct_object),
        Relation("argument", by_order.argument, by_dependency.argument),
    ),
    non_words=words("être avoir pouvoir devoir falloir"),
    light_verbs=words("donner faire mettre porter prendre rendre tenir"),
    negating_affix="^(in|im|il|ir|dé|mal|non)",
    time_nouns=words(
        """fois jour nuit matin soir semaine mois an année lundi mardi mercredi jeudi vendredi
        samedi dimanche janvier février mars avril mai juin juillet août septembre octobre
        novembre décembre"""
    ),
)

LANGUAGES = {
    language.code: language
    for language in (
        Language(
            "hu",
            "Hungarian",
            1,
            True,
            frozenset({"dolog"}),
            _HUNGARIAN,
            "hu_core_news_lg",
            HUNGARIAN_ORTHOGRAPHY,
        ),
        Language(
            "en",
            "English",
            1,
            False,
            frozenset({"thing"}),
            _ENGLISH,
            "en_core_web_sm",
            ENGLISH_ORTHOGRAPHY,
        ),
        Language(
            "fr",
            "French",
            -1,
            False,
            frozenset({"chose"}),
            _FRENCH,
            "fr_core_news_sm",
            FRENCH_ORTHOGRAPHY,
        ),
    )
}


def language_named(code: str) -> Language:
    """The profile of a language code, such as "hu". Raises `BadInput` if there is none."""
    try:
        return LANGUAGES[code.strip().lower()]
    except KeyError:
        message = _("There is no profile for the language “{code}”. Choose from: {known}.")
        raise BadInput(
            message.format(code=code, known=", ".join(LANGUAGES)), field="language"
        ) from None


def orthography_of(code: str) -> Orthography:
    """The rules of a language's profile. Imported pairs may be in a language that has none."""
    return LANGUAGES[code].orthography if code in LANGUAGES else _NO_RULES

"""The guidelines that a lexical sample starts with. They are model-written."""

_TEXTS = {
    "en": (
        "Read the paragraph, and choose the sense that the marked word has in it. If the "
        "paragraph leaves you unsure, open the whole document.\n\n"
        "Choose “other” only if none of the listed senses fits. In an idiom or a proverb, "
        "choose the word’s own sense if it can still be made out, and “other” if it cannot. "
        "Decide like cases alike, however far apart they come.\n\n"
        "Choose “wrongly analysed” if the marked form is another word or another part of "
        "speech, and “cannot decide” if two senses fit equally well. A short note helps "
        "whoever decides.\n\n"
        "Work alone, and do not talk the usages over before the campaign closes. They were "
        "drawn at random, so one sense may have nearly all of them."
    ),
    "hu": (
        "Olvassa el a bekezdést, és válassza ki, melyik jelentésében áll benne a kiemelt szó. "
        "Ha a bekezdés nem elég, nyissa meg a teljes dokumentumot.\n\n"
        "Az „egyéb” akkor való, ha a felsorolt jelentések egyike sem illik oda. Szólásban, "
        "közmondásban a szó saját jelentését válassza, ha az még felismerhető, különben az "
        "„egyéb” címkét. A hasonló eseteket ítélje meg egyformán, akármilyen messze esnek "
        "egymástól.\n\n"
        "Hibás az elemzés, ha a kiemelt alak másik szóhoz vagy másik szófajhoz tartozik. Ha "
        "két jelentés egyformán illik, jelezze, hogy nem tudja eldönteni. Egy rövid "
        "megjegyzés sokat segít annak, aki a végső döntést hozza.\n\n"
        "Önállóan dolgozzon, és a kampány lezárásáig ne beszélje meg a példákat másokkal. A "
        "minta véletlenszerű, ezért lehet, hogy szinte minden példa egy jelentéshez tartozik."
    ),
}


def sample_guidelines(language: str) -> str:
    """The text in the language or, if it has none, in English."""
    return _TEXTS.get(language, _TEXTS["en"])

"""The guidelines that a campaign of pairs starts with. They are model-written."""

_TEXTS = {
    "en": {
        "task": "Read both sentences, and decide whether the marked word means the same in them.",
        "substitution": (
            "The test is substitution. Think of near-synonyms that could replace the word in the "
            "first sentence without changing what it says, and try them in the second; then the "
            "other way round. If they all fit both, the sense is the same. If one fits only one "
            "sentence, the senses differ, however close they feel, and even if another fits both. "
            "Judge a figurative use like any other.\n\n"
            "Same: “könnyű feladat” and “könnyű kérdés”; “egyszerű” fits both.\n"
            "Different: “napfényes délután” and “napfényes terasz”; only the afternoon is "
            "“napsütéses”, and only the terrace “napsütötte”."
        ),
        "dictionary": (
            "The test is a dictionary. Would one definition, under one number, cover both uses? "
            "Then the sense is the same, even if the topics are far apart. A figurative use that "
            "needs its own definition is a different sense.\n\n"
            "Same: “havas völgy” and “havas éjszaka”; only the topic changes.\n"
            "Different: “könnyű bőrönd” (of little weight) and “könnyű kérdés” (not difficult)."
        ),
        "durel": (
            "Answer on a scale. 4: the meanings are identical. 3: they are closely related, as "
            "variants of one sense. 2: they are two senses, but one grows out of the other. "
            "1: they are unrelated. In the dataset, 3 and 4 count as the same sense."
        ),
        "rest": (
            "Judge the marked word alone: not its ending, its noun or the topic. If a sentence "
            "leaves you unsure, open its context.\n\n"
            "Choose “cannot decide” if you understand both sentences and still cannot tell. Choose "
            "“bad example” if a sentence is broken or unreadable, or if the marked word is another "
            "word or part of a name. A typo or an old spelling makes no bad example, as long as "
            "you understand the sentence. A short note helps whoever decides.\n\n"
            "Work alone, and do not talk the items over before the campaign closes. The two "
            "answers need not be equally frequent."
        ),
    },
    "hu": {
        "task": (
            "Olvassa el mindkét mondatot, és döntse el, hogy a kiemelt szó ugyanazt jelenti-e "
            "bennük."
        ),
        "substitution": (
            "A próba a helyettesítés. Keressen olyan rokon értelmű szavakat, amelyek az első "
            "mondatban a kiemelt szó helyére léphetnek úgy, hogy a mondat értelme ne változzon, és "
            "próbálja ki őket a másodikban is; azután fordítva. Ha mindegyik illik mindkettőbe, a "
            "jelentés azonos. Ha valamelyik csak az egyikbe illik, a jelentés eltérő, bármilyen "
            "közelinek érezzük is, és akkor is, ha egy másik mindkettőbe illik. Az átvitt "
            "használatot ugyanúgy ítélje meg, mint a többit.\n\n"
            "Azonos: „könnyű feladat” és „könnyű kérdés”; az „egyszerű” mindkettőbe illik.\n"
            "Eltérő: „napfényes délután” és „napfényes terasz”; csak a délután lehet „napsütéses”, "
            "és csak a terasz „napsütötte”."
        ),
        "dictionary": (
            "A próba a szótár. Lefedné-e mindkét használatot egyetlen számozott jelentés "
            "értelmezése? Ha igen, a jelentés azonos, akkor is, ha a két mondat egészen másról "
            "szól. Az az átvitt használat, amelyhez külön értelmezés kell, eltérő jelentés.\n\n"
            "Azonos: „havas völgy” és „havas éjszaka”; csak a téma más.\n"
            "Eltérő: „könnyű bőrönd” (kis súlyú) és „könnyű kérdés” (egyszerűen megválaszolható)."
        ),
        "durel": (
            "Skálán válaszoljon. 4: a két jelentés azonos. 3: szorosan összefügg, egy jelentés két "
            "árnyalata. 2: két külön jelentés, de az egyik a másikból ered. 1: nincs közük "
            "egymáshoz. Az adatkészletben a 3 és a 4 számít azonos jelentésnek."
        ),
        "rest": (
            "Csak a kiemelt szót ítélje meg, ne a toldalékát, a jelzett főnevet vagy a témát. Ha a "
            "mondat önmagában nem elég, nyissa meg a szövegkörnyezetét.\n\n"
            "Akkor válassza azt, hogy nem tudja eldönteni, ha mindkét mondatot érti, mégsem tud "
            "állást foglalni. Rossz példa az, amelyben valamelyik mondat csonka vagy érthetetlen, "
            "vagy a kiemelt szó valójában másik szó, esetleg egy név része. Elírás vagy régies "
            "helyesírás miatt nem rossz a példa, ha a mondat érthető. Egy rövid megjegyzés "
            "sokat segít annak, aki a végső döntést hozza.\n\n"
            "Önállóan dolgozzon, és a kampány lezárásáig ne beszélje meg a példákat másokkal. A "
            "kétféle válasz nem feltétlenül egyformán gyakori."
        ),
    },
}


def pair_guidelines(language: str, *, criterion: str, durel: bool) -> str:
    """The text for a criterion and scale, in the language or, if it has none, in English."""
    texts = _TEXTS.get(language, _TEXTS["en"])
    parts = ["task", criterion, *(["durel"] if durel else []), "rest"]
    return "\n\n".join(texts[part] for part in parts)

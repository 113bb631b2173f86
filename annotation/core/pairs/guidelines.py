"""The guidelines that a campaign of pairs starts with. They are model-written."""

from collections.abc import Collection

from induction.core.corpus.collocates import ADJECTIVE, PARTS_OF_SPEECH

_TEXTS = {
    "en": {
        "task": "Read both sentences, and decide whether the marked word means the same in them.",
        "substitution": (
            "The test is substitution. Think of near-synonyms that could replace the word in the "
            "first sentence without changing what it says, and try them in the second; then the "
            "other way round. If they all fit both, the sense is the same. If one fits only one "
            "sentence, the senses differ, however close they feel, and even if another fits both. "
            "Judge a figurative use like any other."
        ),
        "substitution ADJ": (
            "Same: “könnyű feladat” and “könnyű kérdés”; “egyszerű” fits both.\n"
            "Different: “napfényes délután” and “napfényes terasz”; only the afternoon is "
            "“napsütéses”, and only the terrace “napsütötte”."
        ),
        "dictionary": (
            "The test is a dictionary. Would one definition, under one number, cover both uses? "
            "Then the sense is the same, even if the topics are far apart. A figurative use that "
            "needs its own definition is a different sense."
        ),
        "dictionary ADJ": (
            "Same: “havas völgy” and “havas éjszaka”; only the topic changes.\n"
            "Different: “könnyű bőrönd” (of little weight) and “könnyű kérdés” (not difficult)."
        ),
        "substitution NOUN": (
            "Same: “új kormányt alakít” and “a kormány rendelete”; “kabinet” fits both.\n"
            "Different: “a kormány rendelete” and “elfordítja a kormányt”; only the second is a "
            "“volán”."
        ),
        "dictionary NOUN": (
            "Same: “levelet ír” and “a miniszter levele”; only the case and the topic change.\n"
            "Different: “levelet ír” (a letter) and “a fa levele” (a leaf)."
        ),
        "substitution VERB": (
            "Same: “feltűnik egy hajó” and “új csillag tűnt fel”; “megjelenik” fits both.\n"
            "Different: “kenyeret vesz” and “kezébe veszi a tollat”; only the first is “vásárol”."
        ),
        "dictionary VERB": (
            "Same: “kenyeret vesz” and “házat vettek”; only the object and the tense change.\n"
            "Different: “feltűnik egy hajó” (comes into sight) and “nem tűnt fel neki a hiba” "
            "(catches the attention)."
        ),
        "inflection": (
            "A word’s case, number or tense makes no difference of sense, and neither does its "
            "part in the sentence. A preverb that stands apart is marked with its verb: judge the "
            "two as one word."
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
            "használatot ugyanúgy ítélje meg, mint a többit."
        ),
        "substitution ADJ": (
            "Azonos: „könnyű feladat” és „könnyű kérdés”; az „egyszerű” mindkettőbe illik.\n"
            "Eltérő: „napfényes délután” és „napfényes terasz”; csak a délután lehet „napsütéses”, "
            "és csak a terasz „napsütötte”."
        ),
        "dictionary": (
            "A próba a szótár. Lefedné-e mindkét használatot egyetlen számozott jelentés "
            "értelmezése? Ha igen, a jelentés azonos, akkor is, ha a két mondat egészen másról "
            "szól. Az az átvitt használat, amelyhez külön értelmezés kell, eltérő jelentés."
        ),
        "dictionary ADJ": (
            "Azonos: „havas völgy” és „havas éjszaka”; csak a téma más.\n"
            "Eltérő: „könnyű bőrönd” (kis súlyú) és „könnyű kérdés” (egyszerűen megválaszolható)."
        ),
        "substitution NOUN": (
            "Azonos: „új kormányt alakít” és „a kormány rendelete”; a „kabinet” mindkettőbe "
            "illik.\n"
            "Eltérő: „a kormány rendelete” és „elfordítja a kormányt”; csak a második „volán”."
        ),
        "dictionary NOUN": (
            "Azonos: „levelet ír” és „a miniszter levele”; csak az eset és a téma más.\n"
            "Eltérő: „levelet ír” (írásos üzenet) és „a fa levele” (a növény része)."
        ),
        "substitution VERB": (
            "Azonos: „feltűnik egy hajó” és „új csillag tűnt fel”; a „megjelenik” mindkettőbe "
            "illik.\n"
            "Eltérő: „kenyeret vesz” és „kezébe veszi a tollat”; csak az elsőbe illik a „vásárol”."
        ),
        "dictionary VERB": (
            "Azonos: „kenyeret vesz” és „házat vettek”; csak a tárgy és az igeidő más.\n"
            "Eltérő: „feltűnik egy hajó” (láthatóvá válik) és „nem tűnt fel neki a hiba” "
            "(felkelti a figyelmét)."
        ),
        "inflection": (
            "Attól, hogy a szó más esetben, számban vagy igeidőben áll, vagy más mondatrész, még "
            "nem más a jelentése. Az elváló igekötőt az igéjével együtt emeljük ki: a kettőt egy "
            "szóként ítélje meg."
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


def pair_guidelines(language: str, parts: Collection[str], *, criterion: str, durel: bool) -> str:
    """The text for a criterion and scale, in the language or, if it has none, in English.

    It has examples for each of these parts of speech, or else for adjectives.
    """
    texts = _TEXTS.get(language, _TEXTS["en"])
    shown = [pos for pos in PARTS_OF_SPEECH if pos in parts] or [ADJECTIVE]
    keys = ["task", criterion, *(f"{criterion} {pos}" for pos in shown)]
    if shown != [ADJECTIVE]:
        keys.append("inflection")
    if durel:
        keys.append("durel")
    return "\n\n".join(texts[key] for key in (*keys, "rest"))

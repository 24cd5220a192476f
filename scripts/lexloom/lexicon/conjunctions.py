"""The words for "and" and "or". Siblings and opposites stand on their two sides."""

_ROWS = {
    "bg": "и но нито | или",
    "ca": "i ni però | o",
    "cs": "a ale ani | nebo či",
    "da": "og men end | eller",
    "de": "und aber sondern sowie | oder",
    "el": "και αλλά ούτε | ή",
    "es": "y e ni pero sino | o u",
    "et": "ja ning aga ega | või",
    "fi": "ja sekä mutta eikä | tai vai",
    "fr": "et ni mais | ou",
    "gl": "e nin pero | ou",
    "hbs": "i ali ni | ili",
    "hu": "és de sem | vagy",
    "id": "dan tetapi | atau",
    "it": "e ed ma né | o oppure",
    "lt": "ir bei bet | ar arba",
    "lv": "un bet | vai",
    "nb": "og men enn | eller",
    "nl": "en maar noch | of",
    "nn": "og men enn | eller",
    "pl": "i oraz ale ani | lub albo czy",
    "pt": "e nem mas | ou",
    "ro": "și şi dar nici | sau",
    "ru": "и а но ни | или",
    "sk": "a ale ani | alebo či",
    "sl": "in ampak niti | ali",
    "sv": "och men än samt | eller",
    "tr": "ve ama | veya",
    "uk": "і й та але ні | або чи",
}
CONJUNCTIONS = {
    language: dict(zip(("and", "or"), map(str.split, row.split("|")), strict=True))
    for language, row in _ROWS.items()
}

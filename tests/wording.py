"""What is wrong with some sentences that are shown together, in any language."""

import re

_NUMBER = r"\d+(?:[.,]\d+)?"
_PERCENT = re.compile(rf"{_NUMBER}%|%{_NUMBER}")
_MISCOUNTED = {
    "en": r"(?<!and )\b1 (?:more |pinning |extra )?(?:roll|shot|blot|checker|point|pip)s\b"
    r"|\b1 more (?!than)"
    r"|(?<!the )\b(?:[2-9]|\d\d+) (?:more |pinning )?(?:roll|shot|blot|checker|pip)\b",
    "ru": r"(?<!\d)(?:1|[2-9]1) (?:удар|блот|пункт|пипс)(?:а|ов)\b|(?<!\d)[2-4] (?:удар|пункт)ов\b",
}


def faults_of(sentences, language):
    faults = []
    for text in sentences:
        chances = _PERCENT.findall(text)
        if not (text[0] == text[0].upper() and text.endswith(".")) or re.search(
            r"[{}]|  |None", text
        ):
            faults.append("malformed")
        if re.search(r"(?<![\d.,%])0(?![\d%]|[.,]\d)|\b36 \w+ 36\b", text):
            faults.append("a count of none or of all")
        if any(first == second for first, second in zip(chances[::2], chances[1::2], strict=False)):
            faults.append("no change")
        if chances and not "".join(chances).strip("0%"):
            faults.append("no chance")
        if language in _MISCOUNTED and re.search(_MISCOUNTED[language], text):
            faults.append("a wrong plural")
        if language == "ru" and re.search("[a-z]", text):
            faults.append("English")
    # A short first word may be an article, so it counts together with the next.
    starts = [re.match(r"(?:\w{1,2} )?\w+", text)[0] for text in sentences]
    return faults + ["alike"] * (len(set(starts)) < len(starts))

"""Whether a text is in English. In doubt it is, since a wrong refusal loses an article."""

import re
from functools import cache
from typing import Any

# Common in English, and no common word of another language.
_ENGLISH = re.compile(
    "the|and|of|that|with|from|this|have|has|were|are|his|she|they|their|said|been|which|would|after"
    "|its|it|you|not|but|who|be|by"
)
_PLAINLY_ENGLISH = 0.12  # such a share of the words spares loading the model; news has about twice as many
_LEAST_PROBABILITY = 0.25
_LEAST_ODDS = 50  # against English
_WINDOW = 700
_NAMES = {
    **{"ar": "Arabic", "da": "Danish", "de": "German", "es": "Spanish", "fr": "French", "hi": "Hindi"},
    **{"it": "Italian", "ja": "Japanese", "ko": "Korean", "nl": "Dutch", "pl": "Polish", "pt": "Portuguese"},
    **{"ru": "Russian", "sv": "Swedish", "tr": "Turkish", "uk": "Ukrainian", "zh": "Chinese"},
}


def foreign_language(text: str, title: str | None = None) -> str | None:
    """The name of the text's language, unless that may be English."""
    if len(text) > 3 * _WINDOW:
        middle = len(text) // 2
        text = " ".join((text[:_WINDOW], text[middle : middle + _WINDOW], text[-_WINDOW:]))
    elif len(text) < 100 and title:
        text = f"{title[:_WINDOW]} {text}"
    text = re.sub(r"https?://\S+", " ", text)
    # Names say nothing of the language around them.
    if text.isascii() and not text.isupper() and len(re.findall(r"\b[a-z]{2}", text)) < 2 and len(text) < 200:
        return None
    words = re.findall(r"[^\W\d_]+", text.lower())
    english = [word for word in words if _ENGLISH.fullmatch(word)]
    is_plain = len(english) >= _PLAINLY_ENGLISH * len(words) and ("the" in english or len(set(english)) > 1)
    if "".join(words).isascii() and len(set(words)) < 4:
        return None
    if is_plain and 2 * len(text.encode("ascii", "ignore")) > len(text):
        return None
    # Nigerian Pidgin takes a share of any short English text, and "zxx" is no language.
    ranking = [(code, p) for code, p in _identifier().rank(text) if code not in ("pcm", "zxx")]
    code, probability = ranking[0]
    if probability < _LEAST_PROBABILITY or probability < _LEAST_ODDS * dict(ranking)["en"]:
        return None
    return _NAMES.get(code, f"the language with the ISO 639 code {code!r}")


def unload_model() -> None:
    """The model holds 70 MB, which compression can use once the sources are read."""
    _identifier.cache_clear()


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)

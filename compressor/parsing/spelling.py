"""Respell text the way the models' training data spells it. Only a parser or an encoder sees the result."""

import re
from collections.abc import Sequence

_PLAIN = str.maketrans(
    dict.fromkeys("‘’‚‛ʼ´′", "'")
    | dict.fromkeys("“”„‟«»″", '"')
    | dict.fromkeys("‐‑−", "-")
    | dict.fromkeys("‒―", "—")
)
# Control characters and lone surrogates break the libraries' string handling.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
# spaCy peels marks off one at a time, in quadratic time.
_NOISE = re.compile(r"(?:[^\w\s]|_){50,}")
_NO_SPACE_BEFORE = re.compile(r"[.,;:!?%)\]}]+|n't|'(s|re|m|ll|ve|d)", re.IGNORECASE)
_NO_SPACE_AFTER = re.compile(r"[(\[{£€#]|[A-Z]*\$")
_PENN = {
    "``": '"', "''": '"', "`": "'", "---": "--",
    "-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}",
}  # fmt: skip


def plain_text(text: str) -> str:
    """A copy of equal length with straight quotes, plain spaces and no shouting."""
    text = _UNSAFE.sub("\ufffd", re.sub(r"\s", " ", text)).translate(_PLAIN)
    text = _NOISE.sub(lambda run: "\ufffd" * len(run[0]), text)
    return _quiet(text) if _is_shouted(text) else text


def plain_tokens(tokens: list[str]) -> list[str]:
    """The same for tokens, with the Penn Treebank's escapes undone."""
    tokens = [_PENN.get(token.upper(), token) for token in tokens]
    text, start, plain = plain_text(" ".join(tokens)), 0, []
    for token in tokens:
        plain.append(text[start : start + len(token)])
        start += len(token) + 1
    return plain


def natural_spaces(row: Sequence[str], words: list[str]) -> list[bool]:
    """Whether running text would have a space after each token. `words` are the plain tokens."""
    spaces = [True] * len(words)
    is_open = {'"': False, "'": False}
    for index, word in enumerate(words):
        opens, closes = bool(_NO_SPACE_AFTER.fullmatch(word)), bool(_NO_SPACE_BEFORE.fullmatch(word))
        if word in is_open:
            if row[index] == '"':
                opens = not is_open[word] and index + 1 < len(words)
            elif row[index] == "'":
                opens = not is_open[word] and not (index and words[index - 1].endswith("s"))
            else:
                opens = row[index] in ("``", "`", "“", "‘", "«")
            is_open[word], closes = opens, not opens
        if opens:
            spaces[index] = False
        if closes and index:
            spaces[index - 1] = False
    return spaces


def spaced_tokens(tokens: Sequence[str]) -> list[str]:
    """The plain tokens, each after the space that running text would have before it."""
    words = plain_tokens(list(tokens))
    spaces = [False, *natural_spaces(tokens, words)]
    return [" " * space + word for word, space in zip(words, spaces, strict=False)]


def is_inside_word(text: str, position: int) -> bool:
    """Whether a cut here would part "long-term", "5km" or a wire service's opening quotation mark."""
    if text[position - 1 : position + 1] == "``":
        return True
    if text[position - 1].isdigit() and text[position].isalpha():
        return True
    return any(
        at > 0 and text[at] == "-" and text[at - 1].isalnum() and text[at + 1 : at + 2].isalnum()
        for at in (position - 1, position)
    )


def _is_shouted(text: str) -> bool:
    capitals = sum(map(str.isupper, text))
    return capitals >= 8 and capitals > 9 * sum(map(str.islower, text)) and " " in text.strip()


def _quiet(text: str) -> str:
    first = next(index for index, letter in enumerate(text) if letter.isupper())
    rest = "".join(low if len(low := letter.lower()) == 1 else letter for letter in text[first + 1 :])
    return re.sub(r"\b(?:i|(?:[a-z]\.){2,})(?!\w)", lambda kept: kept[0].upper(), text[: first + 1] + rest)

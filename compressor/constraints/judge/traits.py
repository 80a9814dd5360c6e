"""What the fast judge is told about a token."""

import re

_DIGIT = re.compile(r"\d")
_RUN = re.compile(r"(.)\1+")
EDGES = ("start", "end")


def form_traits(form: str) -> tuple[str, str, str]:
    """A form is a token after its space, if it has one."""
    word = _DIGIT.sub("0", form.lstrip().lower())
    kinds = ("A" if c.isupper() else "a" if c.isalpha() else "0" if c.isdigit() else c for c in form)
    return f"word {word}", f"ending {word[-3:]}", "shape " + _RUN.sub(r"\1", "".join(kinds))[:5]


def label_trait(label: str) -> str:
    """Of a Penn tag or a relation, which never share a name."""
    return f"label {label}"

"""The last resort, when no sentence can be cut to the budget: a phrase that claims nothing."""

from compressor.surface import ELLIPSIS
from compressor.syntax import count_words
from summarizer.briefs.concepts import CONTENT_TAGS
from summarizer.briefs.story import Story

_DENIALS = frozenset({"no", "not", "never", "without", "deny", "reject", "dismiss", "disprove"})


def topic(story: Story, budget: int) -> tuple[int, tuple[bool, ...], str] | None:
    """The sentence, its tokens and the text of the best noun phrase that fits, or else of the best word."""
    found = []
    for number, source in enumerate(story.sources):
        sentence, worth = source.sentence, story.worth(number)[0]
        tokens = sentence.tokens
        needy = {reference.token for reference in story.references(number) if reference.name == "full-name"}
        # "A cancer link …" would pass for the news that there is one.
        denial = next((at for at, token in enumerate(tokens) if token.lemma.lower() in _DENIALS), len(tokens))
        for index, token in enumerate(tokens):
            phrase = [index]
            for child in sentence.children[index]:
                relation = tokens[child].relation
                if relation == "flat" or (
                    child < index and relation in ("det", "amod", "compound", "nummod", "nmod")
                ):
                    phrase += sentence.subtrees[child]
            is_noun = token.upos in ("NOUN", "PROPN") and token.relation not in ("compound", "flat")
            for span, is_whole in (
                (range(min(phrase), max(phrase) + 1), is_noun),
                (range(index, index + 1), False),
            ):
                text = sentence.text[tokens[span[0]].start : tokens[span[-1]].end]
                if 1 <= count_words(text) <= budget and not any(mark in text for mark in '"“”()[]'):
                    is_clear = len(needy.intersection(span)) != 1
                    is_plain = token.upos in CONTENT_TAGS and index < denial
                    rank = is_whole, is_plain, is_clear, worth[span.start : span.stop].sum()
                    found.append((rank, number, span, text))
    if not found:
        return None
    _, number, span, text = max(found, key=lambda entry: entry[0])
    keep = tuple(index in span for index in range(len(story.sources[number].sentence)))
    return number, keep, f"{text[0].upper() + text[1:] if text.split()[0].islower() else text} {ELLIPSIS}"

"""Which nouns stand for a person."""

from compressor.constraints.draft import Draft

_LISTS = ("plain_people", "titles", "targets", "partners")


def is_person_noun(draft: Draft, noun: int) -> bool:
    """A common noun or a title. Whether a name is a person's depends on its place, so each rule says."""
    return any(draft.listed(noun, name) for name in _LISTS)

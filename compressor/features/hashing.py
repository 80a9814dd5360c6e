"""Turns templates and a sentence into slots of a weight table, and weights into scores."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numba import njit

from compressor.errors import ModelError
from compressor.features.attributes import TOKEN_ATTRIBUTES
from compressor.features.pairs import PAIR_ATTRIBUTES

SLOT_BITS = 22
_PART = re.compile(r"([abc])\.([a-z_]+)([+-]\d)?")
_MIX, _FIRST_PAIR, _SECOND_PAIR = 0x2545F4914F6CDD1D, 0x1B873593CC9E2D51, 0x27D4EB2F165667C5


class Part(NamedTuple):
    member: int  # 0 for a, 1 for b, 2 for c
    attribute: int
    offset: int


class Keys(NamedTuple):
    """A group of templates applied to a sentence. A feature's key is the sum of its members' keys."""

    members: np.ndarray  # [member, position, template]
    pair_attributes: np.ndarray  # [template]


@lru_cache(maxsize=50_000)
def code(value: str) -> int:
    return crc32(value.encode("utf-8", "replace"))


def parse_template(template: str) -> tuple[list[Part], int]:
    """The template's token attributes, and its pair attribute."""
    parts, pair = [], 0
    for name in template.split():
        if (match := _PART.fullmatch(name)) and match[2] in TOKEN_ATTRIBUTES:
            parts.append(Part("abc".index(match[1]), TOKEN_ATTRIBUTES.index(match[2]), int(match[3] or 0)))
        elif name in PAIR_ATTRIBUTES and not pair:
            pair = PAIR_ATTRIBUTES.index(name)
        else:
            raise ModelError(f"the feature template {template!r} uses {name!r}, which this release lacks")
    return parts, pair


@cache
def _compiled(group: str, templates: tuple[str, ...]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    parsed = [parse_template(template) for template in templates]
    parts = [(index, *part) for index, (found, _) in enumerate(parsed) for part in found]
    seeds = [code(f"{group} {template}") for template in templates]
    pairs = [pair for _, pair in parsed]
    return np.array(seeds, np.int64), np.array(parts, np.int64).reshape(-1, 4), np.array(pairs, np.int64)


def keys_of(group: str, templates: Sequence[str], codes: np.ndarray) -> Keys:
    seeds, parts, pairs = _compiled(group, tuple(templates))
    return Keys(_member_keys(seeds, parts, codes), pairs)


@njit(cache=True)
def _scramble(key: int) -> int:
    return (key ^ (key >> 29)) * _MIX


@njit(cache=True)
def _member_keys(seeds: np.ndarray, parts: np.ndarray, codes: np.ndarray) -> np.ndarray:
    size = len(codes)
    keys = np.zeros((3, size, len(seeds)), np.int64)
    for position in range(size):
        for template in range(len(seeds)):
            keys[0, position, template] = seeds[template]
        for row in range(len(parts)):
            template, member, attribute, offset = parts[row, 0], parts[row, 1], parts[row, 2], parts[row, 3]
            value = codes[min(max(position + offset, 0), size - 1), attribute]
            keys[member, position, template] = _scramble(
                (keys[member, position, template] + member + 1) * _MIX + value
            )
    return keys


@njit(cache=True, inline="always")
def _slot(keys: Keys, pairs: np.ndarray, template: int, a: int, b: int, c: int) -> np.uint64:
    """`c` is 0 outside a trigram, and so is `b` for a token."""
    members, attribute = keys.members, keys.pair_attributes[template]
    key = members[0, a, template] + members[1, b, template] + pairs[attribute, a, b] * _FIRST_PAIR
    if c:
        key += members[2, c, template] + pairs[attribute, b, c] * _SECOND_PAIR
    return np.uint64(_scramble(key)) >> np.uint64(64 - SLOT_BITS)


@njit(cache=True)
def slots_of(keys: Keys, pairs: np.ndarray, factors: np.ndarray) -> np.ndarray:
    """The slot of each template's feature, for each row (a, b, c) of `factors`."""
    slots = np.empty((len(factors), len(keys.pair_attributes)), np.int64)
    for row in range(len(factors)):
        for template in range(slots.shape[1]):
            slots[row, template] = _slot(
                keys, pairs, template, factors[row, 0], factors[row, 1], factors[row, 2]
            )
    return slots


@njit(cache=True)
def score_factors(
    keys: Keys, pairs: np.ndarray, factors: np.ndarray, weights: np.ndarray, scales: np.ndarray
) -> np.ndarray:
    """The score of each row (a, b, c) of `factors`."""
    slots = slots_of(keys, pairs, factors)
    scores = np.zeros(len(factors))
    for row in range(len(factors)):
        total = 0.0
        for template in range(slots.shape[1]):
            slot = np.uint64(slots[row, template])
            total += (
                weights[slot, 0] * scales[0] + weights[slot, 1] * scales[1] + weights[slot, 2] * scales[2]
            )
        scores[row] = total
    return scores

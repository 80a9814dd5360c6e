"""Fine-tunes a network's adapters and heads."""

import random
from collections.abc import Callable, Sequence

import torch
from tqdm import tqdm

from compressor.neural.adapters import seeded
from compressor.neural.descent import Descent
from compressor.neural.network import Network, Outputs, batches_by_length
from compressor.neural.types import Lesson

STEP = 6e-4
_PIECES_A_BATCH, _WARM_UP = 400, 0.06
_GAP_LOSS, _ARC_LOSS = 0.5, 0.1  # beside 1 for the tokens


def tune(
    network: Network,
    lessons: Sequence[Lesson],
    *,
    epochs: int = 1,
    step: float = STEP,
    seed: int = 0,
    progress: bool = False,
    should_stop: Callable[[], bool] = lambda: False,
) -> None:
    """`should_stop` is asked after each epoch."""
    cut = [network.encoder.pieces(lesson.tokens) for lesson in lessons]

    def loss(batch: Sequence[int]) -> torch.Tensor:
        return _loss(network([cut[at] for at in batch]), [lessons[at] for at in batch])

    sizes = [len(pieces.ids) for pieces in cut]
    descend(
        network, loss, sizes, epochs=epochs, step=step, seed=seed, progress=progress, should_stop=should_stop
    )


def descend(
    network: torch.nn.Module,
    loss: Callable[[Sequence[int]], torch.Tensor],
    sizes: Sequence[int],
    *,
    epochs: int,
    step: float,
    seed: int = 0,
    progress: bool = False,
    should_stop: Callable[[], bool] = lambda: False,
) -> None:
    """AdamW, with a step that rises and then falls to nothing. `loss` takes a batch of indices of `sizes`."""
    chance = random.Random(seed)
    passes = [_shuffled_batches(sizes, chance) for _ in range(epochs)]
    steps, weights = sum(map(len, passes)), [found for found in network.parameters() if found.requires_grad]
    descent = Descent([torch.optim.AdamW(weights, step, betas=(0.9, 0.98), fused=True)], steps, _WARM_UP)
    with seeded(seed):
        for epoch, batches in enumerate(passes, 1):
            network.train(epochs > 1)  # dropout only slows the learning of what is seen once
            for batch in tqdm(batches, f"Epoch {epoch}", unit=" batches", leave=False, disable=not progress):
                descent.step(loss(batch))
            network.eval()
            if should_stop():
                break


def _shuffled_batches(sizes: Sequence[int], chance: random.Random) -> list[list[int]]:
    order = chance.sample(range(len(sizes)), len(sizes))
    found = list(batches_by_length([sizes[at] for at in order], _PIECES_A_BATCH))
    return [[order[at] for at in batch] for batch in chance.sample(found, len(found))]


def _loss(outputs: Outputs, lessons: Sequence[Lesson]) -> torch.Tensor:
    """Cross-entropy, a token. The references of a sentence share its weight."""
    kept, is_token, gaps, arcs = (torch.zeros(part.shape) for part in (outputs.keep, *outputs))
    for row, lesson in enumerate(lessons):
        end, share = len(lesson.tokens) + 1, 1 / len(lesson.references)
        is_token[row, 1:end] = 1
        for keep in lesson.references:
            path = [token + 1 for token, stays in enumerate(keep) if stays]
            kept[row, path] += share
            gaps[row, [0, *path], [*path, end]] += share
        for tree in lesson.trees:
            heads = {token + 1: head + 1 for token, head in enumerate(tree) if head is not None}
            arcs[row, list(heads.values()), list(heads)] += share
    kept, is_token, gaps, arcs = (part.to(outputs.keep.device) for part in (kept, is_token, gaps, arcs))
    tokens = torch.nn.functional.binary_cross_entropy_with_logits(
        outputs.keep, kept, is_token, reduction="sum"
    )
    pairs = _GAP_LOSS * (gaps * outputs.following).sum() + _ARC_LOSS * (arcs * outputs.governing).sum()
    return (tokens - pairs) / is_token.sum()

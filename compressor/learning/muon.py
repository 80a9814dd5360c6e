"""The Muon optimizer in 32-bit floats. torch's own computes in bfloat16, which many CPUs only emulate."""

from collections.abc import Iterable

import torch
from torch import Tensor

_MOMENTUM, _ITERATIONS = 0.9, 4
_POLYNOMIAL = (3.4445, -4.7750, 2.0315)  # Jordan et al. 2024


class Muon(torch.optim.Optimizer):
    """Steps along the momentum with its singular values near 1, scaled to take Adam's learning rate."""

    def __init__(self, matrices: Iterable[Tensor], lr: float, weight_decay: float) -> None:
        super().__init__(matrices, {"lr": lr, "weight_decay": weight_decay})

    @torch.no_grad()
    def step(self) -> None:  # type: ignore[override]
        for group in self.param_groups:
            for matrix in group["params"]:
                momentum = self.state[matrix].setdefault("momentum", torch.zeros_like(matrix))
                momentum.lerp_(matrix.grad, 1 - _MOMENTUM)
                direction = _orthogonalized(matrix.grad.lerp(momentum, _MOMENTUM))
                matrix.mul_(1 - group["lr"] * group["weight_decay"])
                matrix.sub_(direction, alpha=0.2 * group["lr"] * max(matrix.shape) ** 0.5)


def _orthogonalized(matrix: Tensor) -> Tensor:
    """By the Newton-Schulz iteration, on the smaller of the two Gram matrices."""
    if len(matrix) > matrix.shape[1]:
        return _orthogonalized(matrix.T).T
    first, third, fifth = _POLYNOMIAL
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(_ITERATIONS):
        gram = matrix @ matrix.T
        matrix = first * matrix + (third * gram + fifth * gram @ gram) @ matrix
    return matrix

"""The steps of gradient descent that every torch trainer takes."""

from collections.abc import Sequence

import torch


class Descent:
    """The step rises over the `warm_up` share of all `steps`, and then falls to nothing."""

    def __init__(self, optimizers: Sequence[torch.optim.Optimizer], steps: int, warm_up: float) -> None:
        def share(done: int) -> float:
            return min((done + 1) / (1 + warm_up * steps), 1 - done / steps)

        self._schedules = [torch.optim.lr_scheduler.LambdaLR(optimizer, share) for optimizer in optimizers]
        self._weights = [
            found for one in optimizers for group in one.param_groups for found in group["params"]
        ]

    def step(self, loss: torch.Tensor) -> None:
        loss.backward()
        torch.nn.utils.clip_grad_norm_(self._weights, 1.0)
        for schedule in self._schedules:
            schedule.optimizer.step()
            schedule.optimizer.zero_grad()
            schedule.step()

"""A pretrained encoder with low-rank adapters, which is the part of a network that is not shipped whole."""

from collections.abc import Iterator
from contextlib import contextmanager

import torch
from peft import LoraConfig, inject_adapter_in_model

from compressor.errors import ModelError
from compressor.neural.encoder import checked_encoder
from compressor.neural.types import Architecture, Weights


def best_device() -> torch.device:
    # Unlike is_available(), the count starts no context, which a forked worker could not use.
    return torch.device("cuda" if torch.cuda.device_count() and torch.cuda.is_available() else "cpu")


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """Leaves the caller's random numbers as they were."""
    with torch.random.fork_rng():
        torch.manual_seed(seed)
        yield


class Adapted(torch.nn.Module):
    def __init__(self, architecture: Architecture, encoder: str | None = None, *, seed: int = 0) -> None:
        """`encoder` names another place for the architecture's encoder."""
        super().__init__()
        self.encoder, self.architecture = checked_encoder(architecture, encoder)
        adapted = {str(layer) for layer in range(architecture.frozen, architecture.layers)}
        targets = [
            name
            for name, module in self.encoder.model.named_modules()
            if isinstance(module, torch.nn.Linear) and adapted & set(name.split("."))
        ]
        adapters = LoraConfig(r=architecture.rank, lora_alpha=2 * architecture.rank, target_modules=targets)
        with seeded(seed):
            inject_adapter_in_model(adapters, self.encoder.model)
            self._add_heads(self.encoder.width)
        self.to(best_device()).eval()

    def _add_heads(self, width: int) -> None:
        raise NotImplementedError

    def trained(self) -> dict[str, torch.nn.Parameter]:
        return {name: weight for name, weight in self.named_parameters() if weight.requires_grad}

    def weights(self) -> Weights:
        """In half precision, as they are stored."""
        return {name: weight.detach().half().cpu().numpy() for name, weight in self.trained().items()}

    def load(self, weights: Weights) -> None:
        shapes = {name: tuple(weight.shape) for name, weight in self.trained().items()}
        if shapes != {name: array.shape for name, array in weights.items()}:
            raise ModelError(f"the model's adapters do not fit the encoder {self.architecture.encoder}")
        self.load_state_dict({name: torch.tensor(array) for name, array in weights.items()}, strict=False)

"""A fine-tuned encoder that predicts what a compression keeps.

`encoder`, `network` and `tuning` import torch, so import them late, and after `require_libraries`.
"""

from importlib.util import find_spec

from compressor.errors import ModelError

_LIBRARIES = ("torch", "transformers", "peft", "safetensors")


def survives_forking() -> bool:
    """Hold this process to one thread, as one of several workers, and tell if it may fork with a network.

    Neither torch's pool of threads nor a GPU's context works in a forked child.
    """
    require_libraries()
    import torch

    torch.set_num_threads(1)
    return not torch.cuda.device_count()  # unlike is_available(), this starts no context


def require_libraries(user: str = "a neural model", instead: str = "--model joint") -> None:
    if missing := [name for name in _LIBRARIES if find_spec(name) is None]:
        raise ModelError(
            f"{user} needs {', '.join(missing)}; "
            f'run pip install ".[neural]" in Bluepencil\'s folder, or use {instead}'
        )

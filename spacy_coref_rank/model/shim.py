"""The Thinc shim that owns a torch module: builds it, steps its optimizer and saves it."""

from collections.abc import Callable
from typing import Any, TypeVar

import srsly
import torch
from thinc.api import Model, Optimizer, Shim, get_torch_default_device
from torch import Tensor, nn
from torch.overrides import TorchFunctionMode

from ..errors import CorefError
from .storage import pack, rounded, unpack

Spec = dict[str, Any]
_ShimT = TypeVar("_ShimT", bound=Shim)
_OPTIMIZERS = ("adamw", "rmsprop")


class TorchShim(Shim):
    """Holds the module that `build` makes from a spec: the facts that are saved with its weights.

    The learning rate, weight decay and clipping are those of the config's Thinc optimizer, but
    the step is torch's, which is several times as fast and clips all gradients together.
    """

    def __init__(
        self, build: Callable[[Spec], nn.Module], *, optimizer: str, rate_scale: float = 1.0
    ) -> None:
        if optimizer not in _OPTIMIZERS:
            raise CorefError(f"optimizer must be one of {_OPTIMIZERS}, not {optimizer!r}.")
        super().__init__(None, {"optimizer": optimizer, "rate_scale": rate_scale})
        self._build = build
        self.device = get_torch_default_device()
        self.spec: Spec = {}

    @property
    def module(self) -> Any:
        return self._model

    def create(self, spec: Spec, weights: dict[str, Tensor] | None = None) -> None:
        """Build the module, with these weights or with random ones."""
        if weights is None:
            module = self._build(spec)
        else:
            with _NoRandomInit():
                module = self._build(spec)
            module.load_state_dict(weights)
        self._model = module.to(self.device).eval()
        self._optimizer = None
        self.spec = spec

    def set_training(self, is_train: bool, dropout: float) -> None:
        if is_train or self.module.training:
            self.module.train(is_train)
            for part in self.module.modules():
                if isinstance(part, nn.Dropout):
                    part.p = dropout

    def finish_update(self, optimizer: Optimizer) -> None:
        trained = [weight for weight in self.module.parameters() if weight.requires_grad]
        if not any(weight.grad is not None for weight in trained):
            return
        if self._optimizer is None:
            self._optimizer = self._torch_optimizer(trained, optimizer)
        for group in self._optimizer.param_groups:
            group["lr"] = optimizer.learn_rate * self.cfg["rate_scale"]
        if optimizer.grad_clip:
            nn.utils.clip_grad_norm_(trained, optimizer.grad_clip)
        self._optimizer.step()
        self._optimizer.zero_grad()

    def _torch_optimizer(self, weights: list[Tensor], like: Optimizer) -> torch.optim.Optimizer:
        if self.cfg["optimizer"] == "rmsprop":
            return torch.optim.RMSprop(weights, alpha=like.b2, eps=like.eps, weight_decay=like.L2)
        return torch.optim.AdamW(
            weights, betas=(like.b1, like.b2), eps=like.eps, weight_decay=like.L2, fused=True
        )

    def round_to_half(self) -> None:
        """Round the weights, so that they are half the size or less when saved."""
        weights = self.module.state_dict()
        self.create(self.spec, {name: rounded(weight) for name, weight in weights.items()})

    def to_device(self, device_type: str, device_id: int) -> None:
        self.device = torch.device("cpu" if device_type == "cpu" else f"cuda:{device_id}")
        if self.module is not None:
            self.module.to(self.device)

    def to_bytes(self) -> bytes:
        return srsly.msgpack_dumps({"spec": self.spec, "weights": pack(self.module.state_dict())})

    def from_bytes(self, data: bytes) -> "TorchShim":
        saved = srsly.msgpack_loads(data)
        self.create(saved["spec"], unpack(saved["weights"]))
        return self


def find_shims(model: Model, kind: type[_ShimT]) -> list[_ShimT]:
    return [shim for node in model.walk() for shim in node.shims if isinstance(shim, kind)]


class _NoRandomInit(TorchFunctionMode):
    """Skip `nn.init` on this thread: it is slow, and would move the user's random state."""

    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        if getattr(func, "__module__", None) == nn.init.__name__:
            return args[0] if args else kwargs["tensor"]
        return func(*args, **(kwargs or {}))

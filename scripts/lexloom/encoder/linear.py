"""Matrix products for the packed path, which is nearly all of its time."""

from collections.abc import Callable

import torch
from torch import Tensor

# Takes rows, and a buffer that it may use for the result.
Linear = Callable[[Tensor, Tensor | None], Tensor]
MakeLinear = Callable[[Tensor, Tensor], Linear]


def dense(weight: Tensor, bias: Tensor) -> Linear:
    columns = weight.T.contiguous()  # MKL packs this layout faster
    return lambda rows, out: torch.addmm(bias, rows, columns, out=out)

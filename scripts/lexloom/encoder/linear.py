"""Matrix products for the packed path, which is nearly all of its time."""

from collections.abc import Callable

import torch
from torch import Tensor

# Takes rows, and a buffer that it may use for the result.
Linear = Callable[[Tensor, Tensor | None], Tensor]
# Takes a weight, a bias, and whether GELU follows.
MakeLinear = Callable[[Tensor, Tensor, bool], Linear]


def fastest(device: torch.device, dtype: torch.dtype) -> MakeLinear:
    """Chosen by the processor and not by a trial, so that one machine always rounds alike.

    torch's default, MKL, leaves AVX-512 unused on AMD's processors. With AVX2 it is the faster.
    """
    has_onednn = (
        device.type == "cpu"
        and torch.backends.cpu.get_cpu_capability() == "AVX512"
        and hasattr(torch.ops.mkldnn, "_linear_pointwise")
    )
    return onednn if has_onednn and dtype != torch.float16 else dense


def dense(weight: Tensor, bias: Tensor, gelu: bool) -> Linear:
    columns = weight.T.contiguous()  # MKL packs this layout faster
    return then_gelu(lambda rows, out: torch.addmm(bias, rows, columns, out=out), gelu)


def onednn(weight: Tensor, bias: Tensor, gelu: bool) -> Linear:
    packed = torch.ops.mkldnn._reorder_linear_weight(weight, 1024)  # for about this many rows
    after: tuple[str, list[float], str] = ("gelu", [], "none") if gelu else ("none", [], "")
    return lambda rows, out: torch.ops.mkldnn._linear_pointwise(rows, packed, bias, *after)


def then_gelu(linear: Linear, gelu: bool) -> Linear:
    return (lambda rows, out: torch.ops.aten.gelu_(linear(rows, out))) if gelu else linear

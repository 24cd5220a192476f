"""Matrix products for the packed path, which is nearly all of its time."""

from collections.abc import Callable
from functools import cache
from typing import Any

import torch
from torch import Tensor

# Takes rows, and a buffer that it may use for the result.
Linear = Callable[[Tensor, Tensor | None], Tensor]
# Takes a weight, a bias, and whether GELU follows.
MakeLinear = Callable[[Tensor, Tensor, bool], Linear]
# Without VNNI, pairs of products are summed in 16 bits: weights of 7 bits cannot overflow that.
_WEIGHT_STEPS = 63
_INPUT_STEPS = 255
_FEWEST_ROWS_A_THREAD = 8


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
    return _padded(_then_gelu(lambda rows, out: torch.addmm(bias, rows, columns, out=out), gelu))


def onednn(weight: Tensor, bias: Tensor, gelu: bool) -> Linear:
    packed = torch.ops.mkldnn._reorder_linear_weight(weight, 1024)  # for about this many rows
    after: tuple[str, list[float], str] = ("gelu", [], "none") if gelu else ("none", [], "")
    return _padded(lambda rows, out: torch.ops.mkldnn._linear_pointwise(rows, packed, bias, *after))


def quantised(weight: Tensor, bias: Tensor, gelu: bool) -> Linear:
    """In 8-bit integers, by ONNX Runtime.

    Each token gets its own scale, so a vector does not depend on what else is in its batch.
    """
    scale = torch.maximum(weight.amax(1), -weight.amin(1)).clamp_min(1e-12) / _WEIGHT_STEPS
    steps = (weight / scale[:, None]).round_()
    session = _session(torch.from_numpy(steps.numpy().astype("int8")).T.contiguous(), scale)
    # rows ≈ low + step × codes, so the product needs `low` times each output's sum of weights.
    sums = steps.sum(1) * scale

    def linear(rows: Tensor, out: Tensor | None) -> Tensor:
        low = rows.amin(1, keepdim=True)
        step = (rows.amax(1, keepdim=True) - low).clamp_min_(1e-12) / _INPUT_STEPS
        # In these steps, because each is vectorised; torch's own cast to bytes is not.
        codes = (rows * (1 / step)).add_(0.5 - low / step).numpy().astype("uint8")
        product = torch.from_numpy(session.run(None, {"codes": codes})[0])
        return product.mul_(step).add_(bias).addcmul_(low, sums)

    return _padded(_then_gelu(linear, gelu))


def _session(weight: Tensor, scale: Tensor) -> Any:
    import onnxruntime
    from onnx import TensorProto, helper, numpy_helper

    constants = {"weight": weight, "one": torch.ones(1), "scale": scale}
    node = helper.make_node(
        "MatMulIntegerToFloat", ["codes", *constants], ["product"], domain="com.microsoft"
    )
    graph = helper.make_graph(
        [node],
        "linear",
        [helper.make_tensor_value_info("codes", TensorProto.UINT8, [None, len(weight)])],
        [helper.make_tensor_value_info("product", TensorProto.FLOAT, None)],
        [numpy_helper.from_array(value.numpy(), name) for name, value in constants.items()],
    )
    opsets = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
    model = helper.make_model(graph, opset_imports=opsets, ir_version=9)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # batches already run side by side
    _share_memory(onnxruntime)
    options.add_session_config_entry("session.use_env_allocators", "1")
    return onnxruntime.InferenceSession(model.SerializeToString(), options)


@cache
def _share_memory(runtime: Any) -> None:
    """A pool for each of a model's matrices would come to gigabytes."""
    kind, place = runtime.OrtAllocatorType.ORT_ARENA_ALLOCATOR, runtime.OrtMemType.DEFAULT
    runtime.create_and_register_allocator(runtime.OrtMemoryInfo("Cpu", kind, 0, place), None)


def _padded(linear: Linear) -> Linear:
    """A few rows would get other kernels, and so round otherwise than in a larger batch."""

    def call(rows: Tensor, out: Tensor | None) -> Tensor:
        lacking = _FEWEST_ROWS_A_THREAD * torch.get_num_threads() - len(rows)
        if lacking <= 0 or not rows.is_cpu:
            return linear(rows, out)
        return linear(torch.nn.functional.pad(rows, (0, 0, 0, lacking)), None)[: len(rows)]

    return call


def _then_gelu(linear: Linear, gelu: bool) -> Linear:
    return (lambda rows, out: torch.ops.aten.gelu_(linear(rows, out))) if gelu else linear

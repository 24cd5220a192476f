"""Matrix products in 8-bit integers, by ONNX Runtime.

Each token gets its own scale, so a vector does not depend on what else is in its batch.
"""

from typing import Any

import torch
from torch import Tensor

from lexloom.encoder.linear import Linear, then_gelu
from lexloom.files.errors import LexloomError

# Without VNNI, pairs of products are summed in 16 bits: weights of 7 bits cannot overflow that.
_WEIGHT_STEPS = 63
_INPUT_STEPS = 255


def quantised(weight: Tensor, bias: Tensor, gelu: bool) -> Linear:
    scale = weight.abs().amax(1).clamp_min(1e-12) / _WEIGHT_STEPS
    steps = (weight / scale[:, None]).round()
    session = _session(steps.T.contiguous().to(torch.int8), scale)
    # rows ≈ low + step × codes, so the product needs `low` times each output's sum of weights.
    offsets = torch.stack([steps.sum(1) * scale, bias])

    def linear(rows: Tensor, out: Tensor | None) -> Tensor:
        low = rows.amin(1, keepdim=True)
        step = (rows.amax(1, keepdim=True) - low).clamp_min_(1e-12) / _INPUT_STEPS
        codes = torch.addcmul(0.5 - low / step, rows, 1 / step).to(torch.uint8)
        (product,) = session.run(None, {"codes": codes.numpy()})
        out = torch.mm(torch.cat([low, torch.ones_like(low)], 1), offsets, out=out)
        return out.addcmul_(torch.from_numpy(product), step)

    return then_gelu(linear, gelu)


def _session(weight: Tensor, scale: Tensor) -> Any:
    try:
        import onnxruntime
        from onnx import TensorProto, helper, numpy_helper
    except ImportError as error:
        raise LexloomError("int8 needs ONNX Runtime. Run: pip install onnxruntime onnx") from error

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
    return onnxruntime.InferenceSession(model.SerializeToString(), options)

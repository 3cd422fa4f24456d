"""Turns the mark finder into an 8-bit model, which takes a picture's bytes as they are.

Every channel of every layer gets a scale of its own, which is folded into the next layer's weights.
onnxruntime's quantiser has one scale for a whole layer, and so wastes bits on the quiet channels.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnxruntime
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from companion.sim.canvas import Picture
from companion.vision.network import Floats, as_batch
from training.fonts import training_families
from training.marks.real_tables import RealTables
from training.marks.scenes import random_scene

_SCENES, _BATCH = 240, 16
# Of the liveliest channel's range. A channel that the scenes hardly stir may answer to a real photo.
_LEAST_RANGE = 0.1
# Keeps the rounding from leaning on quirks of the scenes.
_DAMPING = 0.01
# Seven bits, since an x86 processor without VNNI adds pairs of products in 16.
_MOST_WEIGHT = 63


def calibration_pictures(real: Path | None) -> Picture:
    """Always the same rendered scenes."""
    rng, families, tables = np.random.default_rng(2), training_families(), RealTables(real) if real else None
    return np.stack([random_scene(rng, families, tables)[0] for _ in range(_SCENES)])


def in_eight_bits(model: onnx.ModelProto, pictures: Picture) -> onnx.ModelProto:
    """A convolution that ends in ReLU works on bytes. The head stays in floats, since it gives measures."""
    graph = _Graph(model, pictures)
    for node in model.graph.node:
        graph.convert(node)
    shape = ["n", *(dim.dim_param or dim.dim_value for dim in _dims(model)[2:]), 3]
    pixels = helper.make_tensor_value_info("pixels", TensorProto.UINT8, shape)
    used = {name for node in graph.nodes for name in node.input}
    tensors = [numpy_helper.from_array(array, name) for name, array in graph.arrays.items() if name in used]
    converted = helper.make_model(
        helper.make_graph(graph.nodes, model.graph.name, [pixels], model.graph.output, tensors),
        opset_imports=[*model.opset_import, helper.make_opsetid("com.microsoft", 1)],
        ir_version=model.ir_version,
    )
    converted.metadata_props.extend(model.metadata_props)
    return converted


class _Graph:
    """The new graph as it grows. `scales` holds, for each tensor of bytes, each channel's step."""

    def __init__(self, model: onnx.ModelProto, pictures: Picture) -> None:
        self._model, self._pictures = model, pictures
        self.arrays = {tensor.name: numpy_helper.to_array(tensor) for tensor in model.graph.initializer}
        self.arrays |= {"one": np.array(1, np.float32), "zero": np.array(0, np.uint8)}
        self.nodes: list[onnx.NodeProto] = []
        self._relus = {node.input[0]: node.output[0] for node in model.graph.node if node.op_type == "Relu"}
        self._steps = self._channel_steps()
        self.scales = {"x": np.full(3, 1 / 255)}

    def convert(self, node: onnx.NodeProto) -> None:
        source, result = node.input[0] if node.input else "", node.output[0]
        if node.op_type == "Relu" and result in self.scales:
            return
        if source not in self.scales:
            self.nodes.append(node)
        elif node.op_type == "Conv" and result in self._relus:
            self._convolve(node)
        elif node.op_type == "Conv":
            self._add("DequantizeLinear", [source, "one", "zero"], f"{source}/float")
            self.arrays[node.input[1]] = self._scaled_weights(node).astype(np.float32)
            layer = self._add(node.op_type, [f"{source}/float", *node.input[1:]], result)
            layer.attribute.extend(node.attribute)
        elif node.op_type == "Add":
            inputs = [name for term in node.input for name in (term, "one", "zero")]
            self._add("QLinearAdd", [*inputs, "one", "zero"], result, domain="com.microsoft")
            self.scales[result] = self.scales[source]
        else:  # Resize only moves values about.
            self.nodes.append(node)
            self.scales[result] = self.scales[source]

    def _convolve(self, node: onnx.NodeProto) -> None:
        result = self._relus[node.output[0]]
        weights, steps, bias = self._rounded(node)
        self.scales[result] = self._steps[result]
        gains, offsets = (
            (steps / self._steps[result]).astype(np.float32),
            np.rint(bias / steps).astype(np.int32),
        )
        if node.input[0] != "x":
            self._layer(node.input[0], result, weights, gains, offsets).attribute.extend(node.attribute)
            return
        # Three channels starve the fast kernels, so the first layer takes four pixels and gives two at once.
        wide = np.concatenate([np.pad(weights, ((0, 0),) * 3 + ((left, 5 - left),)) for left in (3, 5)])
        wide = wide.reshape(-1, 3, 3, 2, 4).transpose(0, 4, 1, 2, 3).reshape(-1, 12, 3, 2)
        self._regroup("pixels", "fours", 12)
        layer = self._layer("fours", "pairs", wide, np.tile(gains, 2), np.tile(offsets, 2))
        layer.attribute.extend(map(helper.make_attribute, ("strides", "pads"), ([2, 1], [1, 1, 1, 0])))
        self._add("Transpose", ["pairs"], "pairs/last", perm=[0, 2, 3, 1])
        self._regroup("pairs/last", result, len(weights))

    def _regroup(self, source: str, result: str, channels: int) -> None:
        """From channels last to channels first, with more or fewer pixels in a row."""
        shape = self._store(f"{result}/shape", np.array([0, 0, -1, channels], np.int64))
        self._add("Reshape", [source, shape], f"{result}/last")
        self._add("Transpose", [f"{result}/last"], result, perm=[0, 3, 1, 2])

    def _layer(
        self, source: str, result: str, weights: NDArray[np.int8], gains: Floats, offsets: NDArray[np.int32]
    ) -> onnx.NodeProto:
        arrays: dict[str, NDArray[np.generic]] = {
            "weights": weights,
            "gains": gains,
            "zeros": np.zeros(len(weights), np.int8),
            "bias": offsets,
        }
        *stored, bias = (self._store(f"{result}/{name}", array) for name, array in arrays.items())
        return self._add("QLinearConv", [source, "one", "zero", *stored, "one", "zero", bias], result)

    def _scaled_weights(self, node: onnx.NodeProto) -> NDArray[np.float64]:
        """For inputs that are counted in steps."""
        weights, scales = self.arrays[node.input[1]], self.scales[node.input[0]]
        return (weights.reshape(len(weights), len(scales), -1) * scales[:, None]).reshape(weights.shape)

    def _rounded(self, node: onnx.NodeProto) -> tuple[NDArray[np.int8], NDArray[np.float64], Floats]:
        """Weights, their step for each output, and the bias. Later weights make up for earlier roundings."""
        exact = self._scaled_weights(node)
        weights = exact.reshape(len(exact), -1).copy()
        steps = np.abs(weights).max(axis=1) / _MOST_WEIGHT + 1e-12
        seen = np.concatenate(list(self._windows(node, exact.shape[-1])))
        moments = seen.T @ seen
        moments += _DAMPING * moments.diagonal().mean() * np.eye(len(moments))
        spread = np.linalg.cholesky(np.linalg.inv(moments)).T
        for column, row in enumerate(spread):
            error = weights[:, column] - _whole(weights[:, column] / steps) * steps
            weights[:, column:] -= np.outer(error, row[column:] / row[column])
        rounded = _whole(weights / steps[:, None])
        return rounded.reshape(exact.shape), steps, self.arrays[node.input[2]]

    def _windows(self, node: onnx.NodeProto, side: int) -> Iterator[NDArray[np.float64]]:
        """Samples of what one output of a convolution sees, in steps."""
        rng, scales = np.random.default_rng(0), self.scales[node.input[0]]
        each = 20_000 * _BATCH // len(self._pictures)
        for [values] in self._values([node.input[0]]):
            windows = np.lib.stride_tricks.sliding_window_view(values, (side, side), axis=(2, 3))
            picture, row, column = (rng.integers(windows.shape[axis], size=each) for axis in (0, 2, 3))
            yield (windows[picture, :, row, column] / scales[:, None, None]).reshape(each, -1)

    def _channel_steps(self) -> dict[str, NDArray[np.float64]]:
        nodes = self._model.graph.node
        sums = [node for node in nodes if node.op_type == "Add"]
        names = [
            *(self._relus[n.output[0]] for n in nodes if n.op_type == "Conv" and n.output[0] in self._relus),
            *(node.output[0] for node in sums),
        ]
        peaks = [[each.max(axis=(0, 2, 3)) for each in values] for values in self._values(names)]
        ranges = {name: np.max(own, axis=0) for name, *own in zip(names, *peaks, strict=True)}
        # The terms of a sum share its steps.
        doubled = {node.output[0]: node.input[0] for node in nodes if node.op_type == "Resize"}
        for node in sums:
            ranges |= {doubled.get(term, term): ranges[node.output[0]] for term in node.input}
        return {
            name: np.maximum(own, _LEAST_RANGE * own.max(), dtype=float) / 255 for name, own in ranges.items()
        }

    def _values(self, names: list[str]) -> Iterator[list[Floats]]:
        """What the float model computes for these tensors, a batch at a time."""
        batches = (as_batch(self._pictures[at : at + _BATCH]) for at in range(0, len(self._pictures), _BATCH))
        if names == ["x"]:
            yield from ([batch] for batch in batches)
            return
        part = onnx.utils.Extractor(onnx.shape_inference.infer_shapes(self._model)).extract_model(
            ["x"], names
        )
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        session = onnxruntime.InferenceSession(part.SerializeToString(), options)
        yield from (session.run(None, {"x": batch}) for batch in batches)

    def _store(self, name: str, array: NDArray[np.generic]) -> str:
        self.arrays[name] = np.ascontiguousarray(array)
        return name

    def _add(self, op: str, inputs: list[str], output: str, **attributes: Any) -> onnx.NodeProto:
        self.nodes.append(helper.make_node(op, inputs, [output], **attributes))
        return self.nodes[-1]


def _whole(weights: NDArray[np.float64]) -> NDArray[np.int8]:
    return np.rint(weights).clip(-_MOST_WEIGHT, _MOST_WEIGHT).astype(np.int8)


def _dims(model: onnx.ModelProto) -> list[onnx.TensorShapeProto.Dimension]:
    return list(model.graph.input[0].type.tensor_type.shape.dim)

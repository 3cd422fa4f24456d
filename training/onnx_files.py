"""Networks to ONNX files and back, so that training can go on from the shipped models."""

import copy
import warnings
from collections.abc import Sequence
from pathlib import Path

import onnx
import torch
from onnx import numpy_helper
from torch import nn
from torch.utils.flop_counter import FlopCounterMode

from companion.resources import MODELS
from training import WORK
from training.layers import fold

# New weights land here. They are measured with LEVEL8_MODELS before they replace the shipped ones.
CANDIDATES = WORK / "models"
# The float weights of a model that is shipped in 8 bits: those that it was made from, and newer ones.
WEIGHTS, NEW_WEIGHTS = Path(__file__).parent / "weights", WORK / "weights"
IN_EIGHT_BITS = ("finder",)


def export(
    network: nn.Module, name: str, shape: tuple[int, int, int], outputs: Sequence[str], any_size: bool = False
) -> Path:
    """Writes a candidate. `shape` is one input, C x H x W; with `any_size`, H and W are left open."""
    folded = copy.deepcopy(network).cpu()
    fold(folded)
    folded = folded.to(memory_format=torch.contiguous_format)
    example = torch.zeros(1, *shape)
    with FlopCounterMode(display=False) as counter:
        folded(example)
    path = _places(name)[0]
    path.parent.mkdir(parents=True, exist_ok=True)
    axes = {"x": {0: "n", 2: "height", 3: "width"} if any_size else {0: "n"}}
    axes |= {output: {0: "n", 2: "rows", 3: "columns"} if any_size else {0: "n"} for output in outputs}
    draft = path.with_suffix(".part")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", DeprecationWarning)
        torch.onnx.export(
            folded,
            (example,),
            draft,
            input_names=["x"],
            output_names=list(outputs),
            dynamic_axes=axes,
            opset_version=17,
            dynamo=False,
        )
    model = onnx.load(draft, format="protobuf")
    per_pixel = counter.get_total_flops() / 2 / shape[1] / shape[2]
    onnx.helper.set_model_props(model, {"multiply_adds_per_pixel": f"{per_pixel:.1f}"})
    onnx.save(model, draft, format="protobuf")
    return draft.replace(path)


def newest_weights(name: str) -> Path:
    """The candidate's if there is one, else the shipped model's."""
    new, shipped = _places(name)
    return new if new.exists() else shipped


def _places(name: str) -> tuple[Path, Path]:
    new, shipped = (NEW_WEIGHTS, WEIGHTS) if name in IN_EIGHT_BITS else (CANDIDATES, MODELS)
    return new / f"{name}.onnx", shipped / f"{name}.onnx"


def resume(network: nn.Module, name: str) -> None:
    load_weights(network, newest_weights(name))


def load_weights(network: nn.Module, path: Path) -> None:
    """Fills the layers in the order they were defined, which must be the order they run in.

    A layer with more outputs than the file's keeps its own weights for the extra ones.
    """
    fold(network)
    graph = onnx.load(path).graph
    stored = {tensor.name: torch.tensor(numpy_helper.to_array(tensor)) for tensor in graph.initializer}
    nodes = [node for node in graph.node if node.op_type in ("Conv", "Gemm")]
    layers = [layer for layer in network.modules() if isinstance(layer, nn.Conv2d | nn.Linear)]
    with torch.no_grad():
        for layer, node in zip(layers, nodes, strict=True):
            for parameter, name in zip(layer.parameters(), node.input[1:], strict=True):
                shared = min(len(parameter), len(stored[name]))
                parameter[:shared] = stored[name][:shared]

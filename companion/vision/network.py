"""Runs one of the shipped ONNX models, and keeps count of the work."""

import os
from functools import cache
from pathlib import Path
from typing import ClassVar

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from companion.errors import BadInputError
from companion.resources import MODELS
from companion.vision.checksums import read_model

Floats = NDArray[np.float32]


class Network:
    """A model that is shown pictures. LEVEL8_MODELS names a folder whose models take precedence."""

    # Of all networks since the program began. Benchmarks read it.
    multiply_adds: ClassVar[int] = 0

    def __init__(self, name: str) -> None:
        self._session = _open(_locate(f"{name}.onnx"))
        [given] = self._session.get_inputs()
        self._input, self._prepare = (
            given.name,
            np.ascontiguousarray if given.type == "tensor(uint8)" else as_batch,
        )
        self._per_pixel = float(self._session.get_modelmeta().custom_metadata_map["multiply_adds_per_pixel"])

    def __call__(self, pictures: NDArray[np.uint8]) -> list[Floats]:
        """Takes N x H x W x C bytes."""
        count, height, width, _ = pictures.shape
        Network.multiply_adds += round(self._per_pixel * count * height * width)
        outputs: list[Floats] = self._session.run(None, {self._input: self._prepare(pictures)})
        return outputs


def as_batch(pictures: NDArray[np.uint8]) -> Floats:
    """N x H x W x C bytes as N x C x H x W in 0-1."""
    return np.multiply(pictures.transpose(0, 3, 1, 2), np.float32(1 / 255), dtype=np.float32, order="C")


def _locate(file: str) -> Path:
    candidate = Path(os.environ.get("LEVEL8_MODELS", MODELS)) / file
    return candidate if candidate.exists() else MODELS / file


@cache
def _open(path: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 4
    options.intra_op_num_threads = int(os.environ.get("OMP_NUM_THREADS") or min(4, os.cpu_count() or 1))
    # Spinning workers would keep a core busy while the table is still.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    # An arena never gives back what the largest picture needed.
    options.enable_cpu_mem_arena = False
    # It would plan anew for each size of picture, and keep every plan.
    options.enable_mem_pattern = False
    try:
        return onnxruntime.InferenceSession(read_model(path), options, ["CPUExecutionProvider"])
    except Exception as error:  # onnxruntime's errors share no narrower base
        raise BadInputError(f"the model {path.name} is missing or damaged: install again") from error

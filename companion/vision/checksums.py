"""Tells a shipped model from one that a worn SD card has changed, which may well load and then misread."""

from hashlib import sha256
from pathlib import Path

from companion.resources import MODELS

# As `sha256sum *.onnx` writes it; `make checksums` does that.
CHECKSUMS = "SHA256SUMS"


def recorded_checksums(folder: Path = MODELS) -> dict[str, str]:
    try:
        lines = (folder / CHECKSUMS).read_text("ascii", "replace").splitlines()
    except OSError:
        return {}
    return {name: checksum for checksum, _, name in (line.partition("  ") for line in lines) if name}


def damaged_models(folder: Path = MODELS) -> list[str]:
    """The files that are missing, changed or unlisted."""
    recorded = recorded_checksums(folder)
    if not recorded:
        return [CHECKSUMS]
    names = sorted({*recorded, *(path.name for path in folder.glob("*.onnx"))})
    return [name for name in names if name not in recorded or _checksum(folder / name) != recorded[name]]


def read_model(path: Path) -> bytes:
    """Raises ValueError for a shipped model that is not as recorded."""
    content = path.read_bytes()
    recorded = path.parent == MODELS and recorded_checksums(MODELS).get(path.name)
    if recorded and recorded != sha256(content).hexdigest():
        raise ValueError(f"{path} does not match {CHECKSUMS}")
    return content


def _checksum(path: Path) -> str | None:
    try:
        return sha256(path.read_bytes()).hexdigest()
    except OSError:
        return None

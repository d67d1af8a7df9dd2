"""A model's integer twin, which a CPU runs in its place. See "Integer twins" in docs/architecture.md."""

from hashlib import sha256
from pathlib import Path

from resources import RESOURCES


def bundled_models() -> list[Path]:
    return sorted((RESOURCES / "models").glob("*.onnx"))


def twin_path(path: Path, content: bytes) -> Path:
    """Its name holds a digest, so that it never stands in for other weights."""
    return path.with_suffix(f".{sha256(content).hexdigest()[:8]}.int8")


def for_cpu(path: Path, content: bytes) -> bytes:
    """A taught model is another one with metadata appended, which its twin can take as well."""
    for original, size in ((path, len(content)), *((each, each.stat().st_size) for each in bundled_models())):
        if (twin := twin_path(original, content[:size])).exists():
            return twin.read_bytes() + content[size:]
    return content

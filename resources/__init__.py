"""Bundled models, samples, icons, fonts and legends."""

from pathlib import Path

RESOURCES = Path(__file__).parent
VERSION = "0.1.0"

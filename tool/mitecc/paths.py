"""Where the C sources are, and where builds go."""

import os
from pathlib import Path

from platformdirs import user_cache_path

PACKAGE = Path(__file__).resolve().parent
IN_CHECKOUT = not (PACKAGE / "sources").is_dir()  # a wheel carries its own copy
ROOT = PACKAGE.parents[1] if IN_CHECKOUT else PACKAGE / "sources"
LIBRARY = ROOT / "src"
FIRMWARE = ROOT / "firmware"
RTL = ROOT / "rtl"
SIMULATORS = ROOT / "sim"
STUDY = ROOT / "study"


def cache_folder() -> Path:
    """Holds nothing that cannot be built again, so it may be deleted at any time."""
    return Path(os.environ.get("MITECC_CACHE") or user_cache_path("mitecc")).resolve()

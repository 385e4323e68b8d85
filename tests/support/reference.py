"""Other people's data sets, which are not part of the project. Only tests that need them may skip under --no-skips."""

import os
from pathlib import Path

import pytest

_NAMED = os.environ.get("RECAP_REFERENCE_DIR")
REFERENCE_DIR = Path(_NAMED).resolve() if _NAMED else None
NO_REFERENCE_DATA = "RECAP_REFERENCE_DIR does not name a folder of reference data sets"

needs_reference_data = pytest.mark.skipif(REFERENCE_DIR is None, reason=NO_REFERENCE_DATA)

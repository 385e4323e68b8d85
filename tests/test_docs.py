import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_every_hazard_names_tests_that_exist():
    sources = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "tests").rglob("test_*.py"))
    existing = set(re.findall(r"^def (test_\w+)", sources, re.MULTILINE))
    log = (ROOT / "docs/hazards.md").read_text(encoding="utf-8").partition("## Risks")[0]
    hazards = [line for line in log.splitlines() if line.startswith("| ")][1:]
    assert hazards
    for hazard in hazards:
        named = set(re.findall(r"`(test_\w+)`", hazard))
        assert named and named <= existing, hazard


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_every_file_that_the_architecture_names_exists():
    named = re.findall(r"`([\w/]+(?:\.py|/)|(?:bot|tests)/[\w/]+)`", (ROOT / "docs/architecture.md").read_text("utf-8"))
    paths = [
        f"/{path.relative_to(ROOT)}/" for top in ("bot", "tests") for path in [ROOT / top, *(ROOT / top).rglob("*")]
    ]
    assert named
    assert [name for name in named if not any(path.endswith(f"/{name.rstrip('/')}/") for path in paths)] == []

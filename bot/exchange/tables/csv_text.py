"""Writing CSV that a spreadsheet will show and never run."""

import re

from bot.exchange.tables.cells import Cell, cell_text

FORMULA_STARTS = frozenset("=+-@\t\r\n")
# A signed number, a phone number in E.164 or a dash for "missing" can call nothing.
HARMLESS = re.compile(r"[+-](\d*[.,])?\d+([eE][+-]?\d+)?|-+")


def inert(cell: Cell | None) -> str:
    """The cell's text, behind an apostrophe if a spreadsheet would take it for a formula, such as =1+1."""
    text = "" if cell is None else cell_text(cell)
    return f"'{text}" if text[:1] in FORMULA_STARTS and not HARMLESS.fullmatch(text) else text

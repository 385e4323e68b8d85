"""A report in the terminal, without its charts."""

from rich import box, table
from rich.console import Console
from rich.text import Text

from scoring.validation.report.document import Caution, Document, Table


def print_document(document: Document, console: Console) -> None:
    console.print(_text(document.title, "bold"), _text(document.source), sep="\n")
    for section in document.sections:
        console.print(_text(""), _text(section.title, "bold underline"), sep="\n")
        for block in section.blocks:
            if isinstance(block, str):
                console.print(_text(block))
            elif isinstance(block, Caution):
                console.print(_text(f"Caution. {block.text}", "yellow"))
            elif isinstance(block, Table):
                _print_table(block, console)


def _print_table(block: Table, console: Console) -> None:
    columns = (table.Column(_text(heading), overflow="fold") for heading in block.headings)
    drawn = table.Table(*columns, box=box.SIMPLE_HEAD, pad_edge=False)
    remarks = []
    for row in block.rows:
        if len(row) < len(block.headings):
            remarks.append(f"{row[0]}: {row[-1]}")
            row = row[:-1]
        drawn.add_row(*map(_text, row))
    console.print(drawn, *map(_text, remarks), sep="\n")


def _text(text: str, style: str = "") -> Text:
    """Neither rich's markup nor the terminal's control codes."""
    return Text("".join(each if each.isprintable() else " " for each in text), style)

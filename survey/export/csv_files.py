"""Tables as CSV."""

import csv
from pathlib import Path
from typing import Any

from survey.export.job import Job
from survey.export.survey_tables import survey_tables
from survey.export.tables import Table, records

# Excel reads a file as UTF-8 only if it starts with a byte-order mark, which scripts do not expect.
FOR_SPREADSHEETS = "utf-8-sig"
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def write_csv(path: Path, table: Table, encoding: str = "utf-8") -> None:
    with path.open("w", newline="", encoding=encoding, errors="backslashreplace") as file:
        writer = csv.writer(file)
        writer.writerow(table)
        writer.writerows(records({name: _inert(cells) for name, cells in table.items()}))


def write_tables(job: Job, target: Path) -> None:
    """The findings go to the target, and each other table beside it."""
    if target.exists():  # Otherwise files of these names are not from an earlier export.
        job.delivery.retire(target.with_stem(f"{target.stem}-{name}") for name in ("zones", "by_picture"))
    for name, table in survey_tables(job).items():
        path = target if name == "findings" else target.with_stem(f"{target.stem}-{name}")
        write_csv(job.delivery.draft(path), table, FOR_SPREADSHEETS)


def _inert(cells: list[Any]) -> list[Any]:
    """An apostrophe keeps a spreadsheet from running text as a formula."""
    risky = {
        cell
        for cell in set(cells)
        if isinstance(cell, str) and cell.lstrip(" \n").startswith(_FORMULA_STARTS)
    }
    return [f"'{cell}" if cell in risky else cell for cell in cells] if risky else cells

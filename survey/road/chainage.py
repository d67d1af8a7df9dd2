"""Chainages as engineers write them, and the files that list one for each photo."""

import csv
import re
import unicodedata
from collections.abc import Iterable, Sequence
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from survey.errors import InputError, SoffitError
from survey.store import Input
from survey.units import METRES_PER_UNIT, LengthError, UnitSystem, parse_length, parse_number

_HEADS = {
    "photo": r"photo|file|image|picture|frame|input|照片|文件|图片",
    "chainage": r"chainage|station|\bsta\b|\bch\b|distance|桩号|里程",
    "lane": r"\blane\b|车道",
}
_UNITS = {
    "km": r"km|kilomet\w+|公里|千米",
    "ft": r"ft|feet|foot|英尺",
    "mi": r"mi|miles?|英里",
    "m": r"m|met(?:re|er)s?|米",
}
_METRES = METRES_PER_UNIT | {"mi": 1609.344}
_LONGEST_ROAD_M = 1e8
_EXAMPLE = "Give it a header such as photo,chainage,lane."


class Station(NamedTuple):
    chainage_m: float
    lane: str = ""


def parse_chainage(text: str, unit: str = "m") -> float:
    """Metres, from `K12+345.6`, a US station such as `12+34`, `1.2 km`, or a bare number of `unit`."""
    chainage_m = _metres(text, unit)
    if abs(chainage_m) > _LONGEST_ROAD_M:
        raise LengthError(f"“{text}” is farther than any road runs. Check its unit.")
    return chainage_m


def _metres(text: str, unit: str) -> float:
    typed = re.sub(r"^(?:ch|sta)\.? *", "", unicodedata.normalize("NFKC", text).strip().lower())
    if parts := re.fullmatch(r"([a-z]?km?)? *(\d+) *\+ *(\d+)([.,]\d+)?", typed):
        prefix, whole, digits, fraction = parts.groups()
        rest = float(digits + (fraction or "").replace(",", "."))
        if len(digits) <= 3 and (prefix or len(digits) == 3):
            return float(whole) * 1000 + rest
        if len(digits) == 2 and unit == "ft":
            return (float(whole) * 100 + rest) * _METRES["ft"]
        raise LengthError(
            f"“{text}” could be metres or feet. Write K1+020, or head the column “station (ft)”."
        )
    if re.fullmatch(r"[-+\d., ]+(?:e[-+]?\d+)?", typed):
        return parse_number(typed) * _METRES[unit]
    return 0.0 if re.fullmatch(r"0+(?:[.,]0*)? *(?:m|km|ft)", typed) else parse_length(typed)


def format_chainage(chainage_m: float, system: UnitSystem = UnitSystem.METRIC) -> str:
    sign, tenths = "-" * (chainage_m < 0), round(abs(system.length.from_si(chainage_m)) * 10)
    prefix, digits = ("K", 3) if system is UnitSystem.METRIC else ("", 2)
    whole, rest = divmod(tenths, 10 ** (digits + 1))
    return f"{sign}{prefix}{whole}+{rest / 10:0{digits + 2}.1f}".removesuffix(".0")


def read_stations(path: Path, unit: str = "m") -> dict[str, Station]:
    """By the photo's name as listed, in lower case. `unit` holds where the header names none."""
    (_, heads), *rows = _table(path)
    columns = _columns(heads)
    words = re.findall(r"[a-z]+|公里|千?米|英[尺里]", heads[columns["chainage"]].lower())
    unit = next((name for name, forms in _UNITS.items() for word in words if re.fullmatch(forms, word)), unit)
    _refuse_mixed_marks(path, [(number, "".join(cells[columns["chainage"] :][:1])) for number, cells in rows])
    stations: dict[str, Station] = {}
    for number, cells in rows:
        row = {name: "".join(cells[column : column + 1]).strip() for name, column in columns.items()}
        if not (row["photo"] and row["chainage"]) or cells == heads:
            continue
        if any(cell.strip() for cell in cells[len(heads) :]):
            raise InputError(path, f"line {number} has more cells than the header", "Quote decimal commas.")
        try:
            station = Station(
                parse_chainage(row["chainage"], unit), row.get("lane", "").upper().removesuffix(".0")
            )
        except SoffitError as error:
            raise InputError(path, f"line {number}: {error}", "Correct that line.") from error
        if stations.setdefault(_key(row["photo"]), station) != station:
            raise InputError(path, f"line {number} gives {row['photo']} a second chainage", "Remove one.")
    if not stations:
        raise InputError(path, "lists no photo with a chainage", "Add a row for each photo.")
    return stations


def _refuse_mixed_marks(path: Path, chainages: Sequence[tuple[int, str]]) -> None:
    """Among decimal commas, 12.260 may well be twelve thousand."""
    if any(re.search(r"\d,\d{1,2}\s*$", text) for _, text in chainages):
        for number, text in chainages:
            if re.fullmatch(r"\s*[1-9]\d{0,2}\.\d{3}\s*", text):
                cause = f"line {number} has “{text.strip()}”, but other lines have decimal commas"
                raise InputError(path, cause, "Save it without thousands separators.")


def match_stations(path: Path, inputs: Iterable[Input], unit: str = "m") -> dict[int, Station]:
    """By input id. A photo may be listed by name, with or without its suffix, or by a path."""
    listed = read_stations(path, unit)
    by_name: dict[str, list[str]] = {}
    for key in listed:
        by_name.setdefault(key.rpartition("/")[2], []).append(key)
    matched: dict[int, Station] = {}
    claimed: dict[str, Path] = {}
    for entry in inputs:
        if keys := by_name.get(_key(entry.name)) or by_name.get(_key(entry.path.stem)):
            key = max(keys, key=lambda key: _shared_folders(key, entry.path))
            if claimed.setdefault(key, entry.path) != entry.path:
                raise InputError(path, f"“{key}” fits two photos", "List each with its folder.")
            matched[entry.id] = listed[key]
    if not matched:
        raise InputError(path, "names none of the survey's photos", "Check its column of file names.")
    return matched


def _key(name: str) -> str:
    return unicodedata.normalize("NFC", PureWindowsPath(name).as_posix()).casefold()


def _shared_folders(key: str, path: Path) -> list[bool]:
    folders = zip(key.split("/")[-2::-1], _key(str(path)).split("/")[-2::-1], strict=False)
    return [listed == actual for listed, actual in folders]


def _columns(heads: Sequence[str]) -> dict[str, int]:
    columns: dict[str, int] = {}
    for name in ("chainage", "photo", "lane"):
        words = (re.sub(r"[_\W]+", " ", head).strip().lower() for head in heads)
        fitting = [
            # “File name” is likelier than “Photo no.” to hold the names, and “Chainage” than “Distance”.
            (not re.search("name|file|chainage|station", head), len(head), column)
            for column, head in enumerate(words)
            if re.search(_HEADS[name], head) and column not in columns.values()
        ]
        if fitting:
            columns[name] = min(fitting)[2]
    return columns


def _table(path: Path) -> list[tuple[int, list[str]]]:
    """Numbered rows from the header on. The separator is the one that makes a header of some line."""
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines(keepends=True)
        for start, line in enumerate(lines[:30]):
            for separator in ",;\t|":
                if {"photo", "chainage"} <= _columns(
                    next(csv.reader([line], delimiter=separator), [])
                ).keys():
                    reader = csv.reader(lines[start:], delimiter=separator, skipinitialspace=True)
                    return [(start + reader.line_num, cells) for cells in reader]
    except OSError as error:
        raise InputError(path, f"cannot be read: {error.strerror}", "Check the path.") from error
    except (UnicodeDecodeError, csv.Error) as error:
        raise InputError(path, "is not UTF-8 text", "Save it as “CSV UTF-8”.") from error
    raise InputError(path, "has no columns for the photo and its chainage", _EXAMPLE)

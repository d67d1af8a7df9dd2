"""The words that maps, sheets and lists share."""

from typing import NamedTuple

from survey.export.looks import EXCLUDED, ZONE, amount, bricks, percent
from survey.export.subject import Layer, Subject
from survey.findings import Finding
from survey.legend import LegendClass, Measure
from survey.words import tr


class Key(NamedTuple):
    style: LegendClass
    title: str
    detail: str


def title_of(subject: Subject, finding: Finding) -> str:
    return f"#{finding.id} {subject.label(finding.main_class)}"


def verdict_text(subject: Subject) -> str:
    """Roofs and trees are no damage, so there is nothing to pass a verdict on."""
    verdict, legend = subject.quantities.verdict, subject.legend
    return subject.label(verdict) if legend.marks_damage or verdict not in legend else ""


def legend_keys(subject: Subject) -> list[Key]:
    keys = [_class_key(subject, layer) for layer in subject.layers]
    if subject.exclusions:
        keys.append(Key(EXCLUDED, EXCLUDED.title, tr("not in any total")))
    if subject.zones:
        keys.append(Key(ZONE, ZONE.title, tr("has its own totals")))
    return keys


def _class_key(subject: Subject, layer: Layer) -> Key:
    style, totals = layer.style, subject.quantities.totals
    total, units = totals[style.name], totals.units
    details = []
    if total.affected_count or not layer.is_damage:
        details.append(bricks(total.affected_count))
    if total.region_count and not subject.legend.has_units:
        details.append(tr("{0:,} found").format(total.region_count))
    if total.region_count and style.measure is Measure.LENGTH:
        details.append(amount(total.length, units.length))
    elif total.region_count:
        details.append(f"{amount(total.damaged_area, units.area)} ({percent(total.damaged_share)})")
    title = style.title if style.detected else tr("{0} (by hand)").format(style.title)
    return Key(style, title, " · ".join(details) or tr("none found"))

"""An object in a few lines, for lists that show its still."""

from survey.findings import Finding
from survey.flight.placing import place_text
from survey.flight.tags import remark
from survey.quantities import Row
from survey.video.objects import best_time_s
from survey.video.reader import clock
from survey.words import term, tr


def facts_of(finding: Finding) -> list[str]:
    seen = ""
    if "best_s" in finding.attributes:
        first, last = (clock(float(finding.attributes[key])) for key in ("first_s", "last_s"))
        seen = tr("Seen {0} to {1}; still at {2}").format(first, last, clock(best_time_s(finding)))
    opinion = tr("model {0:.0%}").format(finding.confidence) if finding.classes == finding.predicted else ""
    review = [
        term(finding.state).capitalize(),
        opinion,
        finding.severity and tr("{0} severity").format(term(finding.severity)),
    ]
    lines = [
        remark(finding),
        seen,
        place_text(finding.attributes),
        " · ".join(filter(None, review)),
        finding.note and f"“{finding.note}”",
    ]
    return list(filter(None, lines))


def is_singled_out(row: Row) -> bool:
    return bool(remark(row.finding) or row.finding.severity or row.finding.note)

"""Every object with its still, as one web page that needs no other file."""

from base64 import b64encode
from html import escape
from pathlib import Path

from survey.export.captions import title_of
from survey.export.drone.evidence import stills
from survey.export.drone.wording import facts_of, is_singled_out
from survey.export.job import Job
from survey.export.rasters import as_jpeg
from survey.words import language, tr

_STYLE = """body{font:14px/1.4 sans-serif;margin:2em;color:#1c2733}
section{display:grid;grid-template-columns:repeat(auto-fill,minmax(240px,1fr));gap:1.2em}
figure{margin:0;break-inside:avoid;overflow-wrap:anywhere}
img{width:100%;aspect-ratio:1.6;object-fit:contain;background:#eef1f4}"""


def write_album(job: Job, target: Path) -> None:
    code = language().replace("_", "-")
    title = escape(job.project.title or tr("Objects"))
    with job.delivery.draft(target).open("w", encoding="utf-8", errors="backslashreplace") as page:
        page.write(f'<!doctype html><html lang="{code}"><meta charset="utf-8"><title>{title}</title>\n')
        page.write(f"<style>{_STYLE}</style><h1>{title}</h1>\n")
        for subject, progress in job.subjects():
            rows = subject.quantities.region_rows
            counted = tr("{0}: {1:,} objects").format(subject.input.name, len(rows))
            page.write(f"<h2>{escape(counted)}</h2>\n")
            first = [row for row in rows if is_singled_out(row)]
            others = [row for row in rows if not is_singled_out(row)]
            for heading, own, part in (
                (tr("Tagged, flagged or noted"), first, (0, 0.1)),
                (tr("Others"), others, (0.1, 1)),
            ):
                page.write(f"<h3>{heading}</h3><section>\n" if first else "<section>\n")
                for row, still in stills(subject, own, progress.part(*part)):
                    name = escape(title_of(subject, row.finding))
                    facts = "<br>".join(map(escape, facts_of(row.finding)))
                    source = f"data:image/jpeg;base64,{b64encode(as_jpeg(still)).decode()}"
                    page.write(f'<figure><img alt="{name}" src="{source}">')
                    page.write(f"<figcaption><b>{name}</b><br>{facts}</figcaption></figure>\n")
                page.write("</section>\n")

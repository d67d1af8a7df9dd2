"""What a writer is given: the frozen survey, the options, and a place to put files."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass, replace
from typing import Self

from survey.export.delivery import Delivery
from survey.export.names import picture_names, superseded_ids
from survey.export.options import Options
from survey.export.subject import Subject
from survey.files import natural_order
from survey.progress import Progress
from survey.store import Input, Project, Snapshot, Status, Survey
from survey.threads import on_threads


@dataclass(frozen=True)
class Job:
    survey: Survey  # Only to find pictures and name them; what is exported comes from the snapshot.
    snapshot: Snapshot
    inputs: tuple[Input, ...]  # Those that have results.
    names: Mapping[int, str]
    options: Options
    progress: Progress
    delivery: Delivery

    @classmethod
    def of(
        cls, survey: Survey, snapshot: Snapshot, options: Options, progress: Progress, delivery: Delivery
    ) -> Self:
        superseded = superseded_ids(survey)
        current = (entry for entry in snapshot.inputs if entry.id not in superseded)
        inputs = tuple(entry for entry in current if _has_results(snapshot, entry))
        return cls(survey, snapshot, inputs, picture_names(survey), options, progress, delivery)

    @property
    def project(self) -> Project:
        project = self.snapshot.project
        title, surveyor = self.options.title or project.title, self.options.author or project.surveyor
        return replace(project, title=title, surveyor=surveyor)

    @property
    def left_out(self) -> list[Input]:
        exported = {entry.id for entry in self.inputs}
        return [entry for entry in self.snapshot.inputs if entry.id not in exported]

    @property
    def subject(self) -> Subject:
        """The one picture of a format that is written per picture."""
        (entry,) = self.inputs
        return self.load(entry)

    def load(self, entry: Input) -> Subject:
        return Subject(self.survey, self.snapshot.load(entry.id), self.names[entry.id], self.options.units)

    def part(self, start: float, end: float) -> Self:
        return replace(self, progress=self.progress.part(start, end))

    def progress_parts(self) -> list[Progress]:
        count = len(self.inputs)
        return [self.progress.part(index / count, (index + 1) / count) for index in range(count)]

    def carry_out(self, steps: Iterable[Callable[[Progress], None]], most_paired_px: int) -> None:
        """A step for each picture, two at a time if all are small enough for the memory.

        A map is mostly decoding and deflating, which leave Python free for another.
        """
        are_small = all(
            0 < one.width * one.height <= most_paired_px and not one.is_video for one in self.inputs
        )
        if not are_small or len(self.inputs) == 1:
            for step, progress in zip(steps, self.progress_parts(), strict=True):
                step(progress)
            return
        quiet = Progress(cancelled=self.progress.cancelled)
        self.progress.report(0.0)
        with closing(on_threads(lambda step: step(quiet), steps, workers=2, in_hand=3)) as finished:
            for done, _ in enumerate(finished, 1):
                self.progress.report(done / len(self.inputs))
        self.delivery.written.sort(key=natural_order)

    def subjects(self) -> Iterator[tuple[Subject, Progress]]:
        """One at a time, so that memory does not grow with the number of pictures."""
        for entry, progress in zip(self.inputs, self.progress_parts(), strict=True):
            progress.report(0.0)
            yield self.load(entry), progress


def _has_results(snapshot: Snapshot, entry: Input) -> bool:
    """A picture that was never inspected may still have been drawn on."""
    if entry.status is Status.NEW:
        return len(snapshot.load(entry.id).findings) > 0
    return entry.status is Status.OK

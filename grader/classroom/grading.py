"""Grade a class, from the download to the gradebook."""

import importlib.util
import socket
from collections.abc import Callable, Collection, Sequence
from contextlib import AbstractContextManager, ExitStack, closing
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path

from grader.classroom.collecting import Collector
from grader.classroom.enrolment import Enrolment
from grader.classroom.folder import layout
from grader.classroom.folder.changes import Change, changes_between
from grader.classroom.folder.drafts import Drafts
from grader.classroom.folder.earlier import work_in
from grader.classroom.folder.ledger import Ledger, read_ledger
from grader.classroom.folder.outputs import run_text
from grader.classroom.gradebook.filling import Gradebook
from grader.classroom.intake.students import Student, open_class
from grader.classroom.marking import Conditions, Marking
from grader.classroom.pools.bench import Setup
from grader.classroom.pools.local import LocalPool, Pool, usable_cores
from grader.classroom.request import Request, assignment_for, require_usable
from grader.classroom.similarity import near_identical
from grader.classroom.store import Store, digest
from grader.course.catalog import Course, shipped_root
from grader.errors import RequestError
from grader.files import write_atomically
from grader.judge.assignment import Assignment
from grader.judge.engine import fresh_seed
from grader.judge.exercise import load_exercise
from grader.judge.results import Result
from grader.judge.trial import hidden_cases
from grader.report.class_links import Links
from grader.report.class_report import class_report
from grader.report.class_results import ClassResults, Likeness, Line, Work
from grader.words import count

# Given the number of students, it gives a function to call with each part of one that is done.
Progress = Callable[[int], AbstractContextManager[Callable[[float], None]]]


@dataclass
class Outcome:
    results: ClassResults
    about: str  # JAX, backend and seed
    graded: int  # answers
    reused: int
    attention: list[tuple[Line, str]] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)  # about no student in particular
    changes: list[Change] = field(default_factory=list)
    to_import: Path | None = None
    gradebook_notes: list[str] = field(default_factory=list)
    to_upload: Path | None = None
    replaced: Path | None = None


def grade_class(course: Course, request: Request, progress: Progress) -> Outcome:
    """All that can make the request unusable is found before anything is kept or run."""
    require_usable(request)
    with ExitStack() as stack:
        # Opening the store locks the folder, which must come before reading what it remembers.
        store = stack.enter_context(closing(Store(request.out))) if request.out.exists() else None
        ledger, damage = read_ledger(request.out)
        assignment, again = assignment_for(course, request, ledger)
        setup = _setup(course, assignment, request, ledger)
        theirs = [request.out, *assignment.files, *request.tables]
        theirs += [request.out.resolve() / ledger.adjustments]
        given = stack.enter_context(open_class(request.submissions, course.tasks, theirs))
        enrolment = Enrolment(request, assignment, ledger, given)
        enrolment.reminders += damage
        request.out.mkdir(parents=True, exist_ok=True)
        store = store or stack.enter_context(closing(Store(request.out)))
        pool = stack.enter_context(closing(_pool(setup, request)))
        run = _Run(course, request, assignment, setup, ledger, enrolment, pool)
        return run.finish(run.mark(store, again, progress))


class _Run:
    def __init__(
        self,
        course: Course,
        request: Request,
        assignment: Assignment,
        setup: Setup,
        ledger: Ledger,
        enrolment: Enrolment,
        pool: Pool,
    ) -> None:
        self._course, self._request, self._assignment = course, request, assignment
        self._setup, self._ledger, self._enrolment, self._pool = setup, ledger, enrolment, pool
        platform = pool.platform
        self._settings = {
            "title": assignment.title,
            "seed": setup.seed,
            **{"jax": platform.jax, "backend": platform.backend, "grader": platform.grader},
            "timeout": setup.timeout,
            "sandbox": setup.hidden is not None,
            "points": {task.id: task.points for task in assignment.tasks},
        }
        self._tests = {task.id: assignment.fingerprint(task) for task in assignment.tasks}
        self._drafts = Drafts(request.out)
        self._collector = Collector(
            course, assignment, enrolment, self._drafts, platform, setup.seed
        )
        if not (request.out / layout.RUN).exists():
            write_atomically(request.out / layout.RUN, run_text(self._settings))
        ledger.seed = setup.seed
        ledger.save(request.out)
        enrolment.keep(self._drafts)

    def mark(self, store: Store, again: Collection[str], progress: Progress) -> Outcome:
        students, tasks = self._enrolment.students, self._assignment.tasks
        shared = [self._settings[key] for key in ("jax", "backend", "grader", "seed", "sandbox")]
        digests = {name: digest([shared, tests]) for name, tests in self._tests.items()}
        conditions = Conditions(tasks, digests, self._setup.timeout, again)
        with progress(len(students)) as advance:
            for student in (each for each in students if not each.uploads):
                self._collector.add([student], self._work_without_uploads(student))
                advance(1)
            marking = Marking(conditions, self._pool, store, advance)
            for sharing, work in marking.work_of(each for each in students if each.uploads):
                self._collector.add(sharing, work)
        results = self._collector.results
        results.lines = [self._collector.lines[student] for student in students]
        return Outcome(results, self._about(), marking.graded, marking.reused)

    def _work_without_uploads(self, student: Student) -> Work:
        tasks = self._assignment.tasks
        if student.source == "earlier" and (record := self._ledger.earlier.get(student.id)):
            return work_in(record, tasks)
        results = {task.id: Result(task, "", "not_attempted", []) for task in tasks}
        return Work(False, "Nothing was handed in.", results=results)

    def finish(self, outcome: Outcome) -> Outcome:
        out, drafts, enrolment = self._request.out, self._drafts, self._enrolment
        if enrolment.gradebook and self._request.gradebook:
            self._fill(enrolment.gradebook, outcome)
        doubts = [*enrolment.doubts, *enrolment.about_times(), *self._about_the_run()]
        links = Links(self._course, local=True)
        attention, alike = self._attention(with_reminders=False), self._alike()
        report = class_report(outcome.results, attention, doubts, alike, outcome.about, links)
        drafts.write(layout.REPORT, report)
        drafts.write(layout.RUN, run_text(self._settings))
        if self._collector.names_in_zip():
            self._collector.outputs.write_feedback_zip(self._collector.pages_to_return())
            outcome.to_upload = out / layout.FEEDBACK_ZIP
        outcome.attention = self._attention(with_reminders=True)
        outcome.doubts = [*enrolment.reminders, *doubts]
        ledger = self._next_ledger()
        outcome.changes = list(changes_between(self._ledger, ledger))
        now = datetime.now().astimezone().isoformat(" ", "seconds")
        ledger.changes = ledger.changes + [
            [now, c.student_id, c.name, c.exercise, c.before, c.after, c.why]
            for c in outcome.changes
        ]
        self._collector.outputs.write_tables(outcome.results, ledger.changes)
        ledger.save(out)
        drafts.publish()
        outcome.replaced = drafts.replaced if drafts.replaced.exists() else None
        return outcome

    def _next_ledger(self) -> Ledger:
        assignment, students = self._assignment, self._enrolment.students
        carried = {student.id for student in students if student.source == "earlier"}
        return replace(
            self._ledger,
            title=assignment.title,
            assignment=assignment.files[0].name if assignment.files else "",
            points={task.id: task.points for task in assignment.tasks},
            settings=self._settings,
            tests=self._tests,
            students={student.id: self._collector.standings[student] for student in students},
            earlier={id: record for id, record in self._ledger.earlier.items() if id in carried},
        )

    def _fill(self, gradebook: Gradebook, outcome: Outcome) -> None:
        marks = self._collector.marks
        in_order = {s: marks[s] for s in self._enrolment.students if s in marks}
        outcome.gradebook_notes = gradebook.fill(
            in_order, outcome.results.points, self._ledger.cells
        )
        self._drafts.write(name := layout.GRADEBOOK, gradebook.to_bytes())
        if (standard := gradebook.standard_copy()) is not None:
            outcome.gradebook_notes.append(
                f"{name} keeps your file's form, which {gradebook.system} may not read."
            )
            self._drafts.write(name := layout.STANDARD_GRADEBOOK, standard)
        outcome.to_import = self._request.out / name

    def _attention(self, *, with_reminders: bool) -> list[tuple[Line, str]]:
        found: list[tuple[Line, str]] = []
        # Those who only handed in nothing are often many, and seldom need anything done.
        absent: list[tuple[Line, str]] = []
        for student in self._enrolment.students:
            line, reminders = self._collector.lines[student], student.reminders * with_reminders
            if why := " ".join([*student.doubts, *line.doubts, *reminders]):
                is_absent = line.standing == "no_submission" and not student.doubts
                (absent if is_absent else found).append((line, why))
        return found + absent

    def _alike(self) -> Sequence[Likeness] | None:
        found: list[Likeness] = []
        for task in self._assignment.tasks:
            pairs = near_identical(self._course, task, self._collector.code_for(task.id))
            if pairs is None:
                return None
            found += pairs
        return found

    def _about(self) -> str:
        platform = self._pool.platform
        sandbox = "no sandbox" if self._setup.hidden is None else "sandbox on"
        return f"JAX {platform.jax} on {platform.backend}, seed {self._setup.seed}, {sandbox}"

    def _about_the_run(self) -> list[str]:
        doubts, students = [], self._enrolment.students
        if reason := self._pool.platform.fall_back_reason:
            doubts.append(f"Answers ran on the CPU, because {reason}")
        lines = (self._collector.lines[s] for s in students if s.source == "earlier")
        if carried := sum(line.standing != "no_submission" for line in lines):
            doubts.append(
                f"The results of {count(carried, 'student')} are from before hand-ins were kept, "
                "and stand as they were. To grade them again, give their download."
            )
        return doubts


def _setup(course: Course, assignment: Assignment, request: Request, ledger: Ledger) -> Setup:
    seeds = (request.seed, assignment.seed, ledger.seed, fresh_seed())
    seed = next(seed for seed in seeds if seed is not None)
    for task in assignment.tasks:  # A broken spec should stop the run, not blank a column.
        hidden_cases(task, load_exercise(task), seed)
    secrets = (course.root, shipped_root(), request.submissions, request.out, *request.tables)
    hidden = tuple(path.resolve() for path in (*secrets, *assignment.files))
    private = {task.id: assignment.private_cases(task, seed) for task in assignment.tasks}
    sandbox = hidden if request.sandbox else None
    return Setup(course, seed, request.timeout, request.backend, sandbox, private)


def _pool(setup: Setup, request: Request) -> Pool:
    if request.scheduler is None:
        return LocalPool(setup, request.jobs or usable_cores())
    if not importlib.util.find_spec("distributed"):
        raise RequestError(
            "--scheduler needs the `cluster` extra. Run `pip install '.[cluster]'` in the course."
        )
    from grader.classroom.pools.cluster import ClusterPool

    name = f"grader-{digest([socket.gethostname(), str(request.out.resolve())])[:16]}"
    return ClusterPool(setup, request.scheduler, name)

"""Find every different answer in a student's hand-ins, or the reason that there is none."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from grader.classroom.intake.hand_ins import files_of
from grader.classroom.intake.names import Upload, original
from grader.course.catalog import Course
from grader.course.tasks import Task
from grader.errors import RequestError
from grader.submission.allowance import TOO_LARGE, TooSlow
from grader.submission.answer import Answer
from grader.submission.bundle import Bundle, unpack
from grader.submission.finder import AnswerFinder
from grader.submission.slicing.document import forget_documents
from grader.submission.source_file import SourceFile
from grader.words import listing, shorten

MOST_ANSWERS = 100  # To one exercise, from one student.
_NAMED = 3


@dataclass
class Attempt:
    answer: Answer
    hand_ins: list[str]  # The keys of all that have this code, earliest first.


@dataclass
class Found:
    attempts: dict[str, list[Attempt]] = field(default_factory=dict)  # By exercise.
    notes: list[str] = field(default_factory=list)  # About files that could not be read.
    reason: str = ""  # Why there are no answers.
    fault: str = ""  # A fault of the grader's own.


def find_answers(
    hand_ins: Mapping[str, Sequence[Upload]], course: Course, tasks: Sequence[Task]
) -> Found:
    """Find the answers in a student's hand-ins, which are given by key, earliest first.

    A hand-in that is refused spoils no other.
    """
    reader = _Reader(course, tasks)
    try:
        for key, uploads in hand_ins.items():
            reader.read(key, uploads)
    except Exception as error:  # Whatever one submission brings out, the class goes on.
        return Found(fault=f"The grader failed to read this submission: {error!r}")
    finally:
        forget_documents()
    return reader.found()


class _Reader:
    def __init__(self, course: Course, tasks: Sequence[Task]) -> None:
        self._course, self._tasks = course, tasks
        self._attempts: dict[str, dict[str, Attempt]] = {}  # By exercise, and then by code.
        self._scripts: dict[PurePosixPath, SourceFile] = {}  # The latest version of each so far.
        self._notes: list[str] = []
        self._reason = ""

    def read(self, key: str, uploads: Sequence[Upload]) -> None:
        try:
            self._read(key, files_of(uploads))
        except RequestError as error:
            self._refuse(str(error))
        except OSError as error:
            self._refuse(f"Cannot read this submission: {error.strerror or error}.")
        except (RecursionError, MemoryError, TooSlow):
            self._refuse(TOO_LARGE)

    def found(self) -> Found:
        notes = [shorten(note, 400) for note in dict.fromkeys(self._notes)][-_NAMED:]
        if not self._attempts:
            skipped = " ".join(note.removeprefix("Skipped: ") for note in notes)
            return Found(reason=skipped or self._reason)
        attempts = {name: list(each.values()) for name, each in self._attempts.items()}
        return Found(attempts, notes)

    def _refuse(self, reason: str) -> None:
        self._notes.append(f"Skipped: {reason}")

    def _read(self, key: str, files: list[SourceFile]) -> None:
        bundle = self._with_earlier_scripts(unpack(files))
        finder = AnswerFinder(bundle, self._course)
        every = {task.id: finder.attempts(task) for task in self._tasks}
        self._notes += finder.notes()
        for task in self._tasks:
            if every[task.id][0].attempted:
                self._add(key, task, every[task.id])
            elif misplaced := finder.code_that_does_not_run(task):
                self._notes.append(misplaced)
        self._reason = _why_nothing(files, bundle, {name: each[0] for name, each in every.items()})

    def _add(self, key: str, task: Task, answers: list[Answer]) -> None:
        attempts = self._attempts.setdefault(task.id, {})
        for answer in answers:
            code = repr((answer.code, answer.problem and answer.problem.message))
            attempts.setdefault(code, Attempt(answer, [])).hand_ins.append(key)

    def _with_earlier_scripts(self, bundle: Bundle) -> Bundle:
        """A student may send only the file that they mended, and keep the rest as it was."""
        own = sorted(bundle.files, key=lambda file: original(file.path)[1])
        for position, file in enumerate(own, 1):
            file.modified = position  # Of two equal answers, the later copy is named.
            if file.suffix == ".py":  # So that `import helpers` finds helpers-1.py.
                file.path = original(file.path)[0]
        scripts = {file.path: file for file in own if file.suffix == ".py"}
        earlier = [file for path, file in self._scripts.items() if path not in scripts]
        for file in earlier:
            file.modified = 0
        self._scripts |= scripts
        return Bundle([*own, *earlier], dict(self._scripts).get, skipped=bundle.skipped)


def _why_nothing(files: list[SourceFile], bundle: Bundle, answers: dict[str, Answer]) -> str:
    if not files:
        return "The submission is empty."
    if not bundle.files:
        return f"There is no .py file or notebook in {_some([file.name for file in files])}."
    starters = [answer.origin for answer in answers.values() if answer.origin]
    if starters:
        return f"Nothing is attempted: the starter is unchanged in {_some(starters)}."
    looked_in = _some([file.name for file in bundle.files])
    for statement in (s for file in bundle.files for s in file.document.statements):
        if statement.problem and not statement.names.binds:
            return f"No answer was found in {looked_in}. {statement.problem.message}"
    wanted = next(iter(answers)) if len(answers) == 1 else "an exercise of this assignment"
    return f"Nothing in {looked_in} defines {wanted}."


def _some(names: list[str]) -> str:
    shown = [shorten(name) for name in dict.fromkeys(names)]
    more = [f"{len(shown) - _NAMED} more"] if len(shown) > _NAMED else []
    return listing(shown[:_NAMED] + more)

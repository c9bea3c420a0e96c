"""Decide which file of a submission answers each exercise."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from grader.course.catalog import Course
from grader.course.tasks import Task
from grader.errors import RequestError
from grader.submission.allowance import Allowance
from grader.submission.answer import Answer
from grader.submission.bundle import Bundle, text_file
from grader.submission.helpers import attach_helpers
from grader.submission.problem import Problem
from grader.submission.slicing.extract import Extractor
from grader.submission.slicing.names import STAR
from grader.submission.source_file import SourceFile
from grader.words import listing

# How alike two names must be for one to count, unasked, as a misspelling of the other.
_MISSPELT = 0.85


@dataclass
class _Candidate:
    file: SourceFile
    answer: Answer
    is_attempt: bool
    rank: tuple[bool, bool, bool, bool, float]


class AnswerFinder:
    def __init__(self, bundle: Bundle, course: Course, *, starter_counts: bool = False) -> None:
        self._bundle, self._course, self._starter_counts = bundle, course, starter_counts
        self._graded = {name for task in course.tasks.values() for name in task.requires}
        self._extractors: list[tuple[SourceFile, Extractor]] = []
        self._unreadable: dict[PurePosixPath, str] = {}
        self._allowance = Allowance()
        for file in bundle.files:
            try:
                with self._allowance.spending():
                    self._extractors.append((file, Extractor(file.document, self._graded)))
            except RequestError as error:
                if bundle.is_single_file:
                    raise
                self._unreadable[file.path] = str(error)

    def answers(self, asked_for: Sequence[Task] = ()) -> list[tuple[Task, Answer]]:
        """Find the answers to the exercises asked for, or else to every one that is attempted."""
        if asked_for:
            return [(task, self.answer(task, asked_for=True)) for task in asked_for]
        found = [(task, self.answer(task)) for task in self._course.tasks.values()]
        attempted = [(task, answer) for task, answer in found if answer.attempted]
        if attempted or not self._bundle.is_single_file:
            return attempted
        return [(task, answer) for task, answer in found if answer.origin]

    def notes(self) -> list[str]:
        """Files that may hold an answer but could not be looked into."""
        reasons = [*self._bundle.skipped, *self._unreadable.values()]
        notes = [f"Skipped: {reason}" for reason in reasons]
        for file, _ in self._extractors:
            document = file.document
            ours = file.path.stem in self._graded or not self._graded.isdisjoint(document.bindings)
            if self._bundle.is_single_file and not ours:
                problems = filter(None, (statement.problem for statement in document.statements))
                notes += [f"{file.name}: {problem.message}" for problem in problems][:1]
        return notes

    def answer(self, task: Task, *, asked_for: bool = False, besides: str = "") -> Answer:
        """Find the answer to one exercise. `besides` is the path of a file to pass over."""
        with self._allowance.spending():
            candidates = self._candidates(task, asked_for, besides)
            return (
                self._completed(candidates[0], candidates)
                if candidates
                else self._nothing_found(task)
            )

    def attempts(self, task: Task) -> list[Answer]:
        """Every different answer in any file or cell, the likeliest first.

        If nothing is attempted, the list holds the one answer that says so.
        """
        with self._allowance.spending():
            candidates = self._candidates(task, asked_for=False, besides="")
            if not candidates:
                return [self._nothing_found(task)]
            tried = [candidates[0], *(each for each in candidates[1:] if each.is_attempt)]
            answers: dict[str, Answer] = {}
            for candidate in (draft for each in tried for draft in self._drafts(each, task)):
                answer = self._completed(candidate, candidates)
                answers.setdefault(repr(answer.code), answer)
            return list(answers.values())

    def code_that_does_not_run(self, task: Task) -> str:
        """A sentence, if a notebook has the exercise's function in a cell that is not code."""
        definition = re.compile(rf"^def {task.id}\(", re.MULTILINE)
        for file, _ in self._extractors:
            for number, text in file.document.prose.items():
                if definition.search(text) and task.statement not in text:
                    return (
                        f"Cell {number} of {file.name} has {task.id}, but it is a Markdown or raw "
                        "cell, so it does not run."
                    )
        return ""

    def _drafts(self, candidate: _Candidate, task: Task) -> Iterator[_Candidate]:
        yield candidate
        extractor = next(each for file, each in self._extractors if file is candidate.file)
        for answer in extractor.earlier_answers(task):
            yield replace(candidate, answer=answer)

    def _candidates(self, task: Task, asked_for: bool, besides: str) -> list[_Candidate]:
        """The likeliest first."""
        candidates = [
            self._candidate(file, extractor, task)
            for file, extractor in self._extractors
            if str(file.path) != besides and self._concerns(file, extractor, task, asked_for)
        ]
        return sorted(candidates, key=lambda candidate: candidate.rank, reverse=True)

    def _completed(self, chosen: _Candidate, candidates: list[_Candidate]) -> Answer:
        answer = chosen.answer
        different = (c for c in candidates if c.answer.code[0] != answer.code[0])
        others = [c.file.name for c in different if c.is_attempt and c.file is not chosen.file]
        if others:
            answer.notes.append(
                f"Graded {chosen.file.name}. There is also an answer in {listing(others[:3])}."
            )
        answer.path = chosen.file.on_disk
        attach_helpers(answer, lambda path: self._helper(chosen.file, path))
        return answer

    def _concerns(self, file: SourceFile, extractor: Extractor, task: Task, asked: bool) -> bool:
        document = file.document
        if task.id in document.bindings or file.path.stem == task.id:
            return True
        if asked and self._bundle.is_single_file:
            answers_another = not self._graded.isdisjoint(document.bindings)
            if STAR in document.bindings or not (answers_another or document.is_notebook):
                return True
        return extractor.misspelling(task.id, _MISSPELT) is not None

    def _candidate(self, file: SourceFile, extractor: Extractor, task: Task) -> _Candidate:
        document = file.document
        answer = extractor.answer(task, starter_counts=self._starter_counts)
        definitions = [document.statements[p] for p in document.bindings.get(task.id, ())]
        only_imported = bool(definitions) and all(task.id in s.names.imports for s in definitions)
        named = file.path.stem == task.id
        # A file that merely imports the function, such as a test, yields to the one that has it.
        rank = (named or (bool(definitions) and not only_imported), answer.attempted)
        ties = (bool(definitions), named, file.modified)
        return _Candidate(file, answer, all(rank) and bool(definitions), (*rank, *ties))

    def _helper(self, beside: SourceFile, path: PurePosixPath) -> SourceFile | None:
        text = beside.document.written_files.get(str(path))
        if text is not None:
            return text_file(str(path), text)
        return self._bundle.sibling(beside.path.parent / path)

    def _nothing_found(self, task: Task) -> Answer:
        for path, reason in self._unreadable.items():
            if path.stem == task.id:
                return Answer(str(path), problem=Problem(reason))
        return Answer("", attempted=False, problem=Problem(f"Nothing here defines {task.id}."))

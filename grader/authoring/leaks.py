"""Search a student copy, a site or a wheel for what students must not see."""

import ast
import html
import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.authoring.assignment_search import has_secret_keys
from grader.authoring.spec_faults import same_cases
from grader.course.catalog import Course
from grader.course.documents import read_text
from grader.course.tasks import Task
from grader.errors import RequestError
from grader.files import shown_path
from grader.judge.assignment import Assignment
from grader.judge.exercise import load_exercise
from grader.text import decode

# A shorter number can be guessed, and is in some lesson by chance.
SECRET_SEED_DIGITS = 6
_DOCSTRING = re.compile(r'""".*?"""', re.DOTALL)
_LITERAL_NAMES = {"Case", "np", "numpy", "float", "int", "dict", "range"}


class Text:
    """A file, also in forms where layout, comments and docstrings make no difference."""

    def __init__(self, name: str, content: bytes) -> None:
        self.name = name
        self.plain = decode(content)
        if name.endswith(".ipynb"):
            self.plain = _notebook_text(self.plain)
        if name.endswith(".html"):  # Highlighting puts tags between the tokens of code.
            self.plain += html.unescape(re.sub(r"<[^<>]*>", "", self.plain))
        uncommented = re.sub(r"(?m)^[ \t]*(#|>>>|\.\.\.|>)", "", self.plain)
        forms = (self.plain, _DOCSTRING.sub("", self.plain), _DOCSTRING.sub("", uncommented))
        self._squeezed = "\n".join(map(_squeeze, dict.fromkeys(forms)))

    def has_code(self, pieces: Sequence[str]) -> bool:
        return bool(pieces) and all(piece in self._squeezed for piece in pieces)


@dataclass(frozen=True)
class Secret:
    what: str
    is_in: Callable[[Text], object]


def find_leaks(files: Iterable[tuple[str, bytes]], secrets: Sequence[Secret]) -> list[str]:
    """Search files, each given as its name and its contents, and describe every secret found."""
    texts = (Text(name, content) for name, content in files)
    return [f"{text.name} holds {s.what}." for text in texts for s in secrets if s.is_in(text)]


def refuse(outcome: str, found: Sequence[str]) -> None:
    """Raises if any leak was found. `outcome` is such as "Nothing was released"."""
    if found:
        lines = "".join(f"\n  {leak}" for leak in found)
        raise RequestError(
            f"{outcome}, because students would see secrets:{lines}\nTake each out of that file, "
            "or change the secret. If an assignment is over, add `public: true` to it."
        )


def solution_secrets(course: Course) -> list[Secret]:
    """Wrong answers are not secrets: a lesson often shows one, and a starter may be one."""
    folder = course.root / "solutions"
    paths = sorted([*folder.glob("*/solution.py"), *folder.glob("*/right/*.py")])
    return [_code(f"the answer in {shown_path(p)}", _statements(read_text(p))) for p in paths]


def assignment_secrets(assignments: Iterable[Assignment]) -> list[Secret]:
    return [secret for each in assignments if each.has_secrets for secret in _secrets_of(each)]


def _secrets_of(assignment: Assignment) -> Iterator[Secret]:
    source = shown_path(assignment.files[0]) if assignment.files else ""
    if len(str(assignment.seed or "")) >= SECRET_SEED_DIGITS:
        seed = re.compile(rf"(?<![\d.]){'_?'.join(str(assignment.seed))}(?!\d)")
        yield Secret(f"the number that is the seed of {source}", lambda t: seed.search(t.plain))
    for task in (task for task in assignment.tasks if task.id in assignment.private_oracles):
        spec, name = read_text(task.folder / "spec.py"), _oracle_name(task)
        oracle = next((s for s in ast.parse(spec).body if getattr(s, "name", 0) == name), None)
        if oracle:
            yield _code(f"the oracle of {task.id}", [_piece(spec, oracle)])
    private = assignment.private
    if private:
        for function in ast.parse(private.source).body:
            if isinstance(function, ast.FunctionDef) and function.name in private.exercises:
                what = f"the private cases of {function.name}, from {shown_path(private.path)}"
                yield _code(what, [_piece(private.source, function)])
                yield from _literal_cases(private.path, private.source, function)


def _oracle_name(task: Task) -> str:
    return getattr(load_exercise(task).oracle, "__name__", "")


def _looks_like_an_assignment(text: Text) -> bool:
    is_public = re.search(r"(?mi)^public *: *(true|yes)\b", text.plain)
    has_seed_or_cases = re.search(r"(?m)^(seed|private_cases) *:", text.plain)
    return bool(has_secret_keys(text.plain) and has_seed_or_cases and not is_public)


ANY_ASSIGNMENT = Secret("an assignment with a seed or private cases", _looks_like_an_assignment)


def published_cases(assignment: Assignment) -> Iterator[str]:
    """Private cases that are among the examples, however either is spelt."""
    for task in assignment.tasks if assignment.has_secrets else ():
        private = assignment.private_cases(task, assignment.seed or 0)
        if private:
            for number, example in enumerate(load_exercise(task).examples, 1):
                if any(same_cases([example], [case]) for case in private):
                    yield f"exercises/{task.id}/spec.py has a private case as example {number}."


def _literal_cases(path: Path, source: str, function: ast.FunctionDef) -> Iterator[Secret]:
    """Those written out in full. One that is drawn from `rng` shows no values."""

    def concerns(text: Text) -> bool:
        # The same input to another exercise is a coincidence.
        name = text.name.removeprefix("grader/_course/")
        is_its_own = name.startswith(f"exercises/{function.name}/")
        return is_its_own or not name.startswith(("grader/", "exercises/"))

    for node in (each for each in ast.walk(function) if isinstance(each, ast.Call)):
        names = {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}
        if ast.unparse(node.func) == "Case" and names <= _LITERAL_NAMES:
            what = f"the private case on line {node.lineno} of {shown_path(path)}"
            yield _code(what, [_piece(source, node)], concerns)


def _code(what: str, pieces: list[str], where: Callable[[Text], bool] = lambda _: True) -> Secret:
    return Secret(what, lambda text: where(text) and text.has_code(pieces))


def _statements(source: str) -> list[str]:
    """All but imports and docstrings. They may stand in any order, with other text between."""
    try:
        body = ast.parse(source).body
    except SyntaxError:
        return [_squeeze(source)]
    code = (s for s in body if not isinstance(s, (ast.Import, ast.ImportFrom)))
    return list(filter(None, (_piece(source, statement) for statement in code)))


def _piece(source: str, node: ast.AST) -> str:
    decorators = (f"@{_piece(source, d)}\n" for d in getattr(node, "decorator_list", ()))
    code = "".join(decorators) + (ast.get_source_segment(source, node) or "")
    return _squeeze(_DOCSTRING.sub("", code))


def _squeeze(code: str) -> str:
    """What a formatter would leave alone."""
    squeezed = "".join(re.sub(r"#.*", "", code).split()).replace("'", '"')
    return re.sub(r",(?=[])}])", "", squeezed)


def _notebook_text(text: str) -> str:
    def strings(tree: object) -> str:
        if isinstance(tree, dict):
            return "".join(f"{strings(value)}\n" for value in tree.values())
        return "".join(map(strings, tree)) if isinstance(tree, list) else str(tree)

    try:
        return strings(json.loads(text))
    except ValueError:
        return text

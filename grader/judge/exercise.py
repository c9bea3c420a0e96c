"""What a spec states, and how it is loaded."""

import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from grader.course.documents import read_text
from grader.course.tasks import Task
from grader.errors import CourseError
from grader.judge.cases import Case
from grader.judge.domain import Domain, Floats, Integers
from grader.runner import wire
from grader.runner.messages import Opaque
from grader.submission.problem import Problem
from grader.tracing.places import traceback_places

Key = int | str  # An argument's position or keyword.
Draw = Callable[[np.random.Generator], Iterable[Case]]


@dataclass(frozen=True)
class Rule:
    """Something to prove about an answer besides its values. `runs_under_jit()` makes one.

    Use `dataclasses.replace` to change one of these fields.

    Attributes:
        name: The check's name, in JSON and in a wrong answer's `# fails:` line.
        label: What the learner reads beside the tick or the cross.
        stated_by: A regular expression that `grader verify` looks for in the statement.
        needs: The name of a rule that must pass first, because this one would otherwise pass
            without proving anything.
    """

    name: str
    label: str
    judge: Callable[[Any], Problem | None]  # given a Trial, which is built on this module
    stated_by: str = ""
    needs: str = ""
    part: str = ""  # a name of the answer's that it tries alone, whatever the whole returns
    # Its function in `rules/`, if that makes it again with no arguments. A student copy that has
    # stored values in place of the spec keeps only such rules.
    maker: str = ""
    on_cpu: bool = False  # It states a fact about the CPU's compiler, so answers must run there.
    # For a rule on gradients: the position of the argument, and the oracle of what comes back.
    gradient: tuple[int, Callable[..., Any]] | None = None
    first_name: str = ""  # The name that it was made with, which `dataclasses.replace` keeps.

    def __post_init__(self) -> None:
        object.__setattr__(self, "first_name", self.first_name or self.name)


@dataclass(frozen=True, kw_only=True)
class Exercise:
    """An exercise's tests. A spec ends with `exercise = Exercise(...)`.

    Give `oracle`, `holds` or both. Where a field names arguments, it takes positions and keywords.

    Args:
        examples: Public cases, at least one. A failure shows the call and both values.
        hidden: `hidden(rng)` yields the hidden cases, given a `numpy.random.Generator`.
        oracle: Takes a case's arguments, and returns the right result. It uses NumPy, not JAX.
        holds: For a task with many right results. `holds(result, *args, **kwargs)` returns None,
            or a phrase that says what is wrong. The learner reads that, so keep right values out.
        rules: What to prove about an answer besides its values.
        static: Arguments that are passed untouched, and that a caller's `jit`, `vmap` or `grad`
            holds fixed. A new value of one may compile again.
        host: Arguments whose arrays stay NumPy arrays.
        exact_dtype: Whether the result's dtypes must be the oracle's.
        tolerance: The relative tolerance for floats.
        inputs: The values that each argument may hold, as `Floats`, `Integers` or a list of both.
            The grader tries the edges of those ranges.
        allows: Takes a case's arguments, and is false for one that the grader must not make up.
        lengths: How long each argument may be, such as `{0: range(1, 1025)}`. A tuple as the key
            names arguments that share one length.
        mistakes: Maps advice to a function like `oracle` that makes one known mistake. An answer
            that returns the same wrong value gets that advice.
        symptoms_only: For a bug hunt. An error is shown as JAX raises it, with no diagnosis, and
            the rules share 90% of the points.
        advice: What to try when an example's result is wrong, if the task has one likely cause.
        on_cpu: Grade on the CPU even beside an accelerator, because the oracle states facts about
            the CPU's compiler.

    Example:
        >>> exercise = Exercise(
        ...     oracle=np.cumsum,
        ...     examples=[Case(np.float32([1, 2, 3]))],
        ...     hidden=lambda rng: [Case(rng.random(n, "float32")) for n in (1, 7, 300)],
        ...     inputs={0: Floats("values", -1e30, 1e30)},
        ...     rules=[runs_under_jit(), reuses_compilation()],
        ... )
    """

    examples: Sequence[Case]
    hidden: Draw
    oracle: Callable[..., Any] | None = None
    holds: Callable[..., str | None] | None = None
    rules: Sequence[Rule] = ()
    static: Sequence[int | str] = ()
    host: Sequence[int | str] = ()
    exact_dtype: bool = False
    tolerance: float = 1e-5
    inputs: Mapping[int | str, Domain | Sequence[Domain]] | None = None
    allows: Callable[..., Any] | None = None
    lengths: Mapping[Key | tuple[Key, ...], range] = field(default_factory=dict)
    mistakes: Mapping[str, Callable[..., Any]] = field(default_factory=dict)
    symptoms_only: bool = False
    advice: str = ""
    on_cpu: bool = False

    def __post_init__(self) -> None:
        if self.oracle is None and self.holds is None:
            raise ValueError("give an `oracle`, or a property as `holds`")
        if not self.examples or not all(isinstance(case, Case) for case in self.examples):
            raise ValueError("`examples` must be a list of at least one Case")
        if not all(isinstance(rule, Rule) for rule in self.rules):
            raise ValueError("call each rule, as in `rules=[runs_under_jit()]`")
        names = ["loads", "examples", "hidden_cases", *(rule.name for rule in self.rules)]
        repeated = [name for name in names if names.count(name) > 1]
        if repeated:
            raise ValueError(f"two checks are called {repeated[0]}")
        if isinstance(self.static, (int, str)) or isinstance(self.host, (int, str)):
            raise ValueError("`static` and `host` are lists of positions and keywords")
        if not 0 <= self.tolerance < 1:
            raise ValueError("`tolerance` is relative, so it must be at least 0 and below 1")
        if self.inputs is not None and not (
            isinstance(self.inputs, Mapping)
            and all(isinstance(each, (Floats, Integers)) for _, each in self.domains)
        ):
            raise ValueError('`inputs` maps positions and keywords, as in {0: Floats("readings")}')
        if not isinstance(self.lengths, Mapping) or not all(
            isinstance(each, range) and each for each in self.lengths.values()
        ):
            raise ValueError("`lengths` maps arguments to ranges, as in {0: range(1, 1000)}")
        for case in self.examples:
            require_plain([case.args, case.kwargs], "a Case holds")

    @property
    def needs_the_cpu(self) -> bool:
        return self.on_cpu or any(rule.on_cpu for rule in self.rules)

    def parts(self, own_name: str) -> set[str]:
        """An answer that lacks one of these loses only the points of the rules about it."""
        return {rule.part for rule in self.rules} - {"", own_name}

    @property
    def domains(self) -> list[tuple[int | str, Domain]]:
        return [
            (key, domain)
            for key, stated in (self.inputs or {}).items()
            for domain in (stated if isinstance(stated, Sequence) else [stated])
        ]


def require_plain(tree: Any, subject: str) -> None:
    """Refuse anything but plain data, since nothing else can be sent to an answer."""
    for leaf in wire.leaves(tree):
        numeric = isinstance(leaf, (np.ndarray, np.generic)) and leaf.dtype.kind in "biufc"
        if not numeric and isinstance(wire.decode(wire.encode(leaf)), Opaque):
            raise ValueError(
                f"{subject} plain data and NumPy arrays, not a {type(leaf).__name__}; "
                "build other things in driver.py"
            )


def blaming_the_spec(task: Task) -> AbstractContextManager[None]:
    return blaming(task.folder / "spec.py")


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Whatever the course's own code raises is the course's fault, not the learner's."""
    try:
        yield
    except CourseError:
        raise
    except Exception as error:
        places = traceback_places(error.__traceback__)
        line = next((f", line {p.line}" for p in places if p.file == str(path)), "")
        raise CourseError(f"{path}{line}: {type(error).__name__}: {error}") from None


def run_file(path: Path, source: str) -> dict[str, Any]:
    namespace: dict[str, Any] = {"__name__": "spec", "__file__": str(path)}
    with blaming(path):
        exec(compile(source, str(path), "exec", dont_inherit=True), namespace)
    return namespace


def load_exercise(task: Task) -> Exercise:
    path = task.folder / "spec.py"
    namespace = run_file(path, read_text(path))
    if not isinstance(namespace.get("exercise"), Exercise):
        raise CourseError(f"{path} must end with `exercise = Exercise(...)`.")
    return namespace["exercise"]


def generator(task: Task, seed: int, stream: str) -> np.random.Generator:
    return np.random.default_rng([seed, zlib.crc32(f"{task.id}/{stream}".encode())])


def draw_cases(
    task: Task, draw: Draw, seed: int, stream: str, written_in: Path | None = None
) -> list[Case]:
    """The same cases for the same seed, exercise and stream, whatever else is being graded."""
    rng = generator(task, seed, stream)
    with blaming(written_in) if written_in else blaming_the_spec(task):
        cases = list(draw(rng) or ())
        if not cases or not all(isinstance(case, Case) for case in cases):
            raise ValueError(
                "a function that draws cases must yield at least one Case, as in "
                "`yield Case(x, 3)`, after `from grader.spec import Case`"
            )
        for case in cases:
            require_plain([case.args, case.kwargs], "a Case holds")
    return cases

"""One trace, line by line, as data. Does not import JAX."""

from dataclasses import dataclass, field
from typing import Literal

from grader.debugger.findings import Finding


@dataclass(frozen=True)
class Name:
    name: str
    role: Literal["static", "traced"]
    text: str  # a static name's value, or a traced one's dtype and shape
    variable: str = ""  # the jaxpr variable that it stands for


@dataclass(frozen=True)
class Listing:
    """The source of one function."""

    title: str
    file: str
    first_line: int
    lines: tuple[str, ...]


@dataclass(frozen=True)
class ProgramLine:
    text: str
    depth: int  # 1 or more inside the body of a scan, a cond or a nested jit
    is_equation: bool = True


@dataclass
class Step:
    listing: int
    line: int
    note: str  # what happened, such as "ran line 4"
    names: list[Name] = field(default_factory=list)
    program: list[ProgramLine] = field(default_factory=list)  # what this step added
    folded: int = 0  # how many further lines ran, if this step stands for many
    failed: bool = False


@dataclass
class TracePicture:
    function_name: str
    argument_names: list[str]
    key: list[Name]  # the cache key, less the function itself
    listings: list[Listing] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    result: str = ""
    jaxpr: str = ""  # as JAX prints it, if it is short enough to read
    error: str = ""
    finding: Finding | None = None

    @property
    def title(self) -> str:
        return f"{self.function_name}({', '.join(self.argument_names)})"

    @property
    def equations(self) -> int:
        return sum(line.is_equation for step in self.steps for line in step.program)

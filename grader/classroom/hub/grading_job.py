"""Grade a hub's assignment in a process of its own, which has none of the service's tokens."""

import asyncio
import contextlib
import os
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from grader.classroom.request import Request
from grader.classroom.run import grade_class
from grader.course.catalog import Course
from grader.errors import GraderError


@dataclass
class GradingJob:
    share_done: float = 0
    is_running: bool = True
    failure: str = ""

    async def run(self, course: Course, *paths: Path) -> None:
        """Grade in another process, which gets none of the hub's tokens.

        `main` explains `paths`.
        """
        environment = {
            k: v for k, v in os.environ.items() if not k.startswith(("JUPYTERHUB_", "JPY_"))
        }
        try:
            process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-m", __name__, *map(str, (course.root, *paths))),
                env=environment,
                stdout=asyncio.subprocess.PIPE,
            )
            assert process.stdout
            said = []
            async for line in process.stdout:
                try:
                    self.share_done = float(line)
                except ValueError:
                    said.append(line.decode(errors="replace"))
            if await process.wait():
                self.failure = "".join(said) or "Grading stopped. The hub's log says why."
        finally:
            self.is_running = False


@contextlib.contextmanager
def _print_progress(students: int) -> Iterator[Callable[[float], None]]:
    done = 0.0

    def advance(part: float) -> None:
        nonlocal done
        done += part
        print(done / students, flush=True)

    yield advance


def main(course: Path, hand_ins: Path, assignment: Path, roster: Path, out: Path) -> int:
    # There is no way to turn the sandbox off here, and a machine that lacks it runs nothing.
    request = Request(hand_ins, out, assignment, tables={"roster": roster})
    try:
        grade_class(Course(course), request, _print_progress)
    except (GraderError, OSError) as error:
        print(error)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main(*map(Path, sys.argv[1:])))

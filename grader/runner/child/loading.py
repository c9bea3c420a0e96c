"""Turn an answer's source text into a module. Nothing is read from disk."""

import __future__

import ast
import contextlib
import importlib.abc
import importlib.machinery
import io
import linecache
import sys
import traceback
from collections.abc import Callable, Mapping, Sequence
from types import ModuleType

from grader.runner.messages import Piece


def execute(piece: Piece, module: ModuleType) -> None:
    tree = ast.increment_lineno(ast.parse(piece.text, piece.file), piece.line - 1)
    flags = __future__.annotations.compiler_flag if piece.lazy_annotations else 0
    exec(compile(tree, piece.file, "exec", flags, dont_inherit=True), vars(module))


def remember_sources(sources: Mapping[str, str]) -> None:
    """Let `inspect` and diagnoses read files that exist only as text."""
    for file, text in sources.items():
        linecache.cache[file] = (len(text), None, io.StringIO(text).readlines(), file)


def load_answer(pieces: Sequence[Piece], absent: list[str]) -> ModuleType:
    """Run an answer's code, and return it as a module.

    Modules that are missing, and that the answer can do without, are added to `absent`.
    """
    # Under a name that no module of the learner's can have.
    module = sys.modules["__answer__"] = ModuleType("__answer__")
    module.__file__ = pieces[0].file if pieces else "answer.py"
    for position, piece in enumerate(pieces):
        try:
            execute(piece, module)
        except SystemExit:
            # A script may end with `sys.exit(main())`, once all that the answer needs has run.
            if not all(rest.optional for rest in pieces[position:]):
                raise
            break
        except Exception as error:
            if not piece.optional or isinstance(error, MemoryError):
                raise
            if isinstance(error, ModuleNotFoundError) and isinstance(error.name, str):
                absent.append(error.name[:80])
            # Said aloud, in case the answer did depend on it in a way that cannot be seen.
            with contextlib.suppress(Exception):
                said = "".join(traceback.format_exception_only(error)).splitlines()[0]
                print(f"[skipped {piece.file}:{piece.line}, which raised {said}]", file=sys.stderr)
    return module


class SourceImporter(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    """Serves modules from source text, by dotted name."""

    def __init__(self, modules: Mapping[str, Piece], on_load: Callable[[ModuleType], None]) -> None:
        self._modules, self._on_load = modules, on_load

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> importlib.machinery.ModuleSpec | None:
        if name not in self._modules:
            return None
        is_package = self._modules[name].file.endswith("__init__.py")
        return importlib.machinery.ModuleSpec(name, self, is_package=is_package)

    def exec_module(self, module: ModuleType) -> None:
        piece = self._modules[module.__name__]
        module.__file__ = piece.file
        execute(piece, module)
        self._on_load(module)

"""Errors from an array among a pytree class's static fields."""

import ast
import dataclasses
import inspect
import sys
from collections.abc import Iterator
from typing import Any

from grader.debugger.errors.arguments import holds_arrays, static_arguments
from grader.debugger.errors.failure import Failure
from grader.debugger.findings import Finding, finding
from grader.tracing import libraries, source
from grader.tracing.places import Place, is_user_file
from grader.tracing.signature import metadata_by_path

PHRASE = "equality of metadata fields"
# How Equinox and JAX, and then Flax, mark a dataclass's field as static.
_MARKS = (("static", True), ("pytree_node", False))


def uncomparable_metadata(failure: Failure) -> Finding:
    static, arguments = static_arguments(failure)
    through = libraries.library_call(failure.inner_frames[::-1])
    arguments = arguments or (through and through.arguments) or failure.argument_values
    traced = {name: tree for name, tree in arguments.items() if name not in static}
    arrays = (
        path
        for name, tree in traced.items()
        for path, value in metadata_by_path(name, tree)
        if holds_arrays(value)
    )
    unseen = [name for name, value in arguments.items() if value is source.UNKNOWN]
    fix = "make that field a child (a data field), and keep only plain settings as metadata."
    place, holder = failure.site.place, "A pytree class"
    marked = next(_marked_arrays(traced), None)
    if marked:
        path, mark, kind = marked
        field = path.rpartition(".")[2]
        place, holder = _declaration(kind, field, failure.stack) or place, f"`{kind.__name__}`"
        fix = f"remove `{mark}` from the field `{field}`, so that it is traced."
    else:
        path = next(arrays, unseen[0] if len(unseen) == 1 else "")
    return finding(
        "unhashable-static",
        place,
        path or None,
        f"{holder} keeps an array in its metadata. Metadata is part of the cache key, so it "
        "must be hashable and compare with `==` to a single True or False.",
        fix,
    )


def _declaration(kind: type, field: str, running: list[Place]) -> Place | None:
    """The line that declares a field, in its class's module or a file whose code is running."""
    owner = next((each for each in kind.__mro__ if field in inspect.get_annotations(each)), kind)
    module_file = getattr(sys.modules.get(owner.__module__), "__file__", None)
    for file in filter(None, [module_file, *(place.file for place in running)]):
        for node in ast.walk(source.enclosing(Place(file, 1))[0]) if is_user_file(file) else ():
            if isinstance(node, ast.ClassDef) and node.name == owner.__name__:
                for line in node.body:
                    if isinstance(line, ast.AnnAssign) and ast.unparse(line.target) == field:
                        return Place(file, line.lineno)
    return None


def _marked_arrays(arguments: dict[str, Any]) -> Iterator[tuple[str, str, type]]:
    """Each dataclass field that is declared static and holds an array, with that declaration."""
    for name, tree in arguments.items():
        for path, part in source.contents(tree, name):
            for field in dataclasses.fields(part) if dataclasses.is_dataclass(part) else ():
                for option, value in _MARKS:
                    is_marked = field.metadata.get(option) is value
                    if is_marked and holds_arrays(source.attribute(part, field.name)):
                        yield f"{path}.{field.name}", f"{option}={value}", type(part)

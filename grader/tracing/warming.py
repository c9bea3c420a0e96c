"""Save each grading worker work that JAX would repeat. On another JAX, these do nothing."""

import contextlib
import importlib
import sys
import threading
from collections.abc import Callable
from typing import Any

from grader.tracing.compat import reads_internals
from grader.tracing.hooks import wrap

# An MLIR context takes as long to make as a small program to lower, but it never frees a constant.
_LOWERINGS_IN_A_CONTEXT = 16


def import_the_compiler() -> None:
    """What JAX would import at its first compilation. No backend is started."""
    for dialect in ("builtin", "mhlo"):
        with contextlib.suppress(ImportError):
            importlib.import_module(f"jaxlib.mlir.dialects.{dialect}")
    with contextlib.suppress(ImportError):
        importlib.import_module("jax.experimental.multihost_utils")


def search_for_plugins_once() -> None:
    """Look for JAX's plugins before the fork, so that each worker need not search every package."""
    from importlib.metadata import entry_points
    from importlib.util import find_spec

    bridge = sys.modules.get("jax._src.xla_bridge")
    if bridge and not (find_spec("jax_plugins") or entry_points(group="jax_plugins")):
        vars(bridge)["discover_pjrt_plugins"] = lambda: None


@reads_internals
def prepare_for_lowering() -> None:
    """Do once, before a fork, what each worker or each lowering would repeat."""
    importlib.import_module("jax._src.source_info_util").is_user_filename("")  # Builds patterns.
    mlir = importlib.import_module("jax._src.interpreters.mlir")
    make = mlir.make_ir_context
    context, uses = make(), 0

    def make_ir_context() -> Any:
        nonlocal context, uses
        if threading.current_thread() is not threading.main_thread():
            return make()  # Two threads must not load dialects into one.
        if uses == _LOWERINGS_IN_A_CONTEXT:
            context, uses = make(), 0
        uses += 1
        return context

    vars(mlir)["make_ir_context"] = make_ir_context


@reads_internals
def key_programs_without_names() -> Callable[[], None]:
    """Programs that differ only in their functions' names get one key in the cache on disk."""
    ir = importlib.import_module("jaxlib.mlir.ir")

    @reads_internals
    def nameless(module: Any) -> Any:
        with module.context:
            copy = module.operation.clone()
            copy.attributes["sym_name"] = ir.StringAttr.get("program")
            inside = [each.operation for each in copy.regions[0].blocks[0].operations]
            for number, function in enumerate(op for op in inside if op.name == "func.func"):
                name = ir.StringAttr(function.attributes["sym_name"]).value
                if name != "main":
                    ir.SymbolTable.replace_all_symbol_uses(name, f"#{number}", copy)
                    ir.SymbolTable.set_symbol_name(function, f"#{number}")
            return copy

    def wrapper(original: Any) -> Any:
        def get(module: Any, *args: Any, **kwargs: Any) -> Any:
            return original(nameless(module) or module, *args, **kwargs)

        return get

    return wrap(importlib.import_module("jax._src.cache_key"), "get", wrapper)

"""Point JAX's compilation cache at a folder. Only before the worker's first compilation."""

import math
import re
from collections.abc import Iterable

import jax

from grader.tracing import jax_settings, warming

_INSPECTS = re.compile(r"\b(as_text|runtime_executable)\b")


def read_from(folder: str) -> None:
    _use(folder, keep_after_seconds=math.inf)


def write_to(folder: str) -> None:
    _use(folder, keep_after_seconds=0.0)


def keep_own_names_for(code: Iterable[str]) -> None:
    """Code that looks inside a compiled program must not find the model's names and scopes."""
    if jax_settings.settings().get("jax_compilation_cache_dir") and any(
        map(_INSPECTS.search, code)
    ):
        jax.config.update("jax_compilation_cache_include_metadata_in_key", True)


def _use(folder: str, keep_after_seconds: float) -> None:
    warming.key_programs_without_names()
    jax.config.update("jax_compilation_cache_dir", folder)
    jax.config.update("jax_persistent_cache_min_compile_time_secs", keep_after_seconds)
    # XLA's own caches would make the folder's path a part of every program's key.
    jax.config.update("jax_persistent_cache_enable_xla_caches", "none")

"""Find out why JAX chose the CPU, which it may do without an error."""

import contextlib
import logging
import logging.handlers
from collections.abc import Iterator

import jax

from grader.words import shorten

# JAX tries a TPU on every machine, and this is how that fails where its library is not installed.
_NO_TPU_LIBRARY = "Failed to open libtpu"


@contextlib.contextmanager
def warnings_of_jax() -> Iterator[list[logging.LogRecord]]:
    handler, logger = logging.handlers.BufferingHandler(1000), logging.getLogger("jax")
    handler.setLevel(logging.WARNING)
    logger.addHandler(handler)
    try:
        yield handler.buffer
    finally:
        logger.removeHandler(handler)


def why_no_accelerator(warned: list[logging.LogRecord]) -> str:
    """Say why JAX could not start an accelerator. This is empty if the machine simply has none."""
    reasons = []
    for platform in ("tpu", "cuda", "rocm"):
        try:
            jax.devices(platform)
        except RuntimeError as error:
            if "failed to initialize" in str(error) and _NO_TPU_LIBRARY not in str(error):
                reasons.append(str(error).partition(". Available backends")[0])
    reasons += [record.getMessage() for record in warned]
    return shorten(" ".join(reasons[0].split()), 200) if reasons else ""

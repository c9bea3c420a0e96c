"""Shorten a traceback again after JAX's own filter was switched off to diagnose it."""

from types import TracebackType

from grader.tracing import jax_frames


def hide_device_usage(error: BaseException) -> None:
    """Unlink the frames of JAX's internals and of this package, below the outermost frame."""
    kept: TracebackType | None = error.__traceback__
    while kept is not None and kept.tb_next is not None:
        entry = kept.tb_next
        module = str(entry.tb_frame.f_globals.get("__name__"))
        if module.startswith("grader.") or jax_frames.hides_frames_of(module):
            kept.tb_next = entry.tb_next
        else:
            kept = entry

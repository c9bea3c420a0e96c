import contextlib
import io
from collections.abc import Callable
from types import ModuleType

import jax


def _printed(function: Callable[..., jax.Array], signal: jax.Array) -> str:
    jax.effects_barrier()
    with contextlib.redirect_stdout(io.StringIO()) as output:
        jax.block_until_ready(function(signal))
        jax.effects_barrier()
    return output.getvalue()[:2000]


def prints_each_peak(answer: ModuleType, *signals: jax.Array) -> dict[str, list[str]]:
    caller = jax.jit(lambda signal: answer.normalise_and_log(signal))
    return {
        "direct": [_printed(answer.normalise_and_log, signal) for signal in signals],
        "nested": [_printed(caller, signal) for signal in signals],
    }

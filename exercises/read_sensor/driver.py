from typing import Any

import jax
from grader.given.read_sensor import runs


def runs_only_when_needed(answer: Any, *args: jax.Array) -> int:
    jax.effects_barrier()
    before = len(runs)
    jax.block_until_ready(answer.read_sensor(*args))
    jax.effects_barrier()
    return len(runs) - before

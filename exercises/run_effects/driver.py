from typing import Any

import jax


def call(answer: Any, signal: jax.Array, effects: tuple[str, ...], gain: float) -> Any:
    # A new dict and a new list each time, as reading a file would give.
    return answer.run_effects(signal, {"effects": list(effects), "gain": gain})

from types import ModuleType
from typing import Any

import jax.numpy as jnp


def call(answer: ModuleType, decay: float, blocks: list[Any]) -> Any:
    echo = answer.make_echo(decay, len(blocks[0]))
    # Copies, because an answer may donate its last output to the next call.
    return [jnp.array(echo(block)) for block in blocks]


def own_memory(answer: ModuleType, decay: float, blocks: list[Any]) -> Any:
    echo, other = (answer.make_echo(each, len(blocks[0])) for each in (decay, decay / 2))
    heard = []
    for block in blocks:
        other(block + 100)
        heard.append(jnp.array(echo(block)))
    return heard

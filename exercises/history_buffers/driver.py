from types import ModuleType
from typing import Any

import jax
import jax.numpy as jnp


def summary(state: Any) -> Any:
    return {"mean": state.mean(), "rising": state[1:] > state[:-1]}


def extremes(state: Any) -> Any:
    return jnp.argmax(state, axis=0), {"ends": [state[0], state[-1]], "flipped": state.T}


MEASURES = {"summary": summary, "extremes": extremes, "total": jnp.sum}


def call(answer: ModuleType, measure: str, state: Any, length: int) -> Any:
    return answer.history_buffers(MEASURES[measure], state, length)


def never_computes(answer: ModuleType, measure: str, state: Any, length: int) -> int:
    runs = []

    def on_the_host(values: Any) -> Any:
        runs.append(1)
        return values

    def costly(state: Any) -> Any:
        # A pure callback runs only if its result is really computed.
        like = jax.ShapeDtypeStruct(state.shape, state.dtype)
        return MEASURES[measure](
            jax.pure_callback(on_the_host, like, state, vmap_method="expand_dims")
        )

    jax.block_until_ready(answer.history_buffers(costly, state, length))
    jax.effects_barrier()
    return len(runs)


def accepts_a_description(answer: ModuleType, measure: str, state: Any, length: int) -> Any:
    described = jax.ShapeDtypeStruct(state.shape, state.dtype)
    results = [call(answer, measure, each, length) for each in (state, described)]
    return [[f"{leaf.dtype}{leaf.shape}" for leaf in jax.tree.leaves(each)] for each in results]

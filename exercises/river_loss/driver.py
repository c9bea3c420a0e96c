from types import ModuleType
from typing import Any

import jax
import jax.numpy as jnp


def traced_flow(answer: ModuleType, params: dict, rain: jax.Array) -> dict[str, Any]:
    simulate = jax.jit(lambda *args: answer.simulate_flow(*args))
    programs = [simulate.lower(params, days).as_text() for days in (rain, jnp.tile(rain, 4))]
    return {"flow": simulate(params, rain), "sizes": [text.count("\n") for text in programs]}


def traced_depth(answer: ModuleType, flow: jax.Array, weights: jax.Array) -> Any:
    return jax.jit(lambda flow: answer.river_depth(flow))(flow)


def depth_gradient(answer: ModuleType, flow: jax.Array, weights: jax.Array) -> Any:
    return jax.jit(jax.grad(lambda flow: jnp.sum(weights * answer.river_depth(flow))))(flow)


def traced_misfit(answer: ModuleType, *args: jax.Array) -> Any:
    return jax.jit(lambda *args: answer.misfit(*args))(*args)


def misfit_gradient(answer: ModuleType, *args: jax.Array) -> Any:
    return jax.jit(jax.grad(lambda *args: answer.misfit(*args), argnums=(0, 2)))(*args)


def whole_gradient(answer: ModuleType, *args: Any) -> Any:
    return jax.jit(jax.grad(lambda *args: answer.river_loss(*args)))(*args)

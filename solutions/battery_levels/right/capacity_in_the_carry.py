import jax
import jax.numpy as jnp
from jax import lax


def _step(carry, flow):
    level = jnp.minimum(jnp.maximum(carry["level"] + flow, 0), carry["capacity"])
    return {**carry, "level": level}, level


_run = jax.jit(lambda start, flows: lax.scan(_step, start, flows)[1])


def battery_levels(flows, capacity):
    return _run({"level": 0.0, "capacity": capacity}, flows)

import jax
import jax.numpy as jnp
import numpy as np
from jax import export


def trend(readings):
    """The slope of the best straight line through readings taken at times 0, 1, 2 and so on."""
    count = len(readings)
    if count == 1:
        return jnp.float32(0)
    time = np.arange(count) - (count - 1) / 2
    return jnp.sum(time * readings) / jnp.sum(time * time)


def export_trend():
    readings = jax.ShapeDtypeStruct((4,), jnp.float32)
    return export.export(jax.jit(trend))(readings)

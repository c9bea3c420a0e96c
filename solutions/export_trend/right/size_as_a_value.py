import jax
import jax.numpy as jnp
from jax import export


@jax.jit
def trend(readings):
    count = jnp.asarray(readings.shape[0]).astype(jnp.float32)
    time = jnp.arange(readings.shape[0]) - (count - 1) / 2
    return jax.lax.cond(
        count == 1,
        lambda: jnp.float32(0),
        lambda: 12 * jnp.sum(time * readings) / (count**3 - count),
    )


EXPORTED = export.export(trend)(jax.ShapeDtypeStruct(export.symbolic_shape("days"), "float32"))


def export_trend():
    return EXPORTED

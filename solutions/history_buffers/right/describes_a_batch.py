import jax
import jax.numpy as jnp


def history_buffers(measure, state, length):
    states = jax.ShapeDtypeStruct((length, *state.shape), state.dtype)
    _, described = jax.make_jaxpr(jax.vmap(measure), return_shape=True)(states)
    return jax.tree.map(jnp.zeros_like, described)

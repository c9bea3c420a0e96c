import jax
import jax.numpy as jnp


@jax.jit
def jit_pytree_sum(packed_inputs):
    start = jnp.zeros((), packed_inputs.dtype)
    return jax.lax.scan(lambda total, value: (total + value, None), start, packed_inputs)[0]

import jax
import jax.numpy as jnp


@jax.jit
def reverse_sequences(batch, lengths):
    def step(_, pair):
        row, length = pair
        real = jnp.where(jnp.arange(len(row)) < length, row, 0)
        return None, jnp.roll(real[::-1], length)

    return jax.lax.scan(step, None, (batch, lengths))[1]

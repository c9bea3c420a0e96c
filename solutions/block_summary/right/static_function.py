import jax
import jax.numpy as jnp


def _summary(readings, ceiling, block, reduce):
    return reduce(jnp.clip(readings, max=ceiling).reshape(-1, block), axis=1)


_jitted = jax.jit(_summary, static_argnums=(2, 3))


def block_summary(readings, *, block, how, ceiling):
    return _jitted(readings, ceiling, block, getattr(jnp, how))

import jax


def _gradients(loss, params, xs, ys):
    return jax.lax.map(lambda pair: jax.grad(loss)(params, *pair), (xs, ys))


per_example_gradients = jax.jit(_gradients, static_argnums=0)

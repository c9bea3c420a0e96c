"""grad handles one example, vmap adds the batch, and jit, outermost, caches what they make.

The stack is built inside the jitted body, so it is built only while tracing. `loss` is a function,
so it is static.
"""

from functools import partial

import jax


@partial(jax.jit, static_argnames="loss")
def per_example_gradients(loss, params, xs, ys):
    return jax.vmap(jax.grad(loss), in_axes=(None, 0, 0))(params, xs, ys)

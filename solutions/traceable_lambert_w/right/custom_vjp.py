import jax
import jax.numpy as jnp
import numpy as np

from grader.given import traceable_lambert_w as library


def _on_host(x):
    return np.float32(library.lambert_w(x))


@jax.custom_vjp
def _w(x):
    return jax.pure_callback(_on_host, x, x, vmap_method="sequential")


def _forward(x):
    w = _w(x)
    return w, 1 / (x + jnp.exp(w))


_w.defvjp(_forward, lambda slope, cotangent: (cotangent * slope,))
traceable_lambert_w = jax.jit(_w)

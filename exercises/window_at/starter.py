from functools import partial

import jax


@jax.jit
def window_at(x, start, *, width):
    """The `width` values of x that begin at `start`."""
    return x[start : start + width]

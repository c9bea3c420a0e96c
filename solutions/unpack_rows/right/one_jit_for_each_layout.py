from functools import cache
from itertools import accumulate

import jax
import jax.numpy as jnp


@cache
def _unpacker(widths, num_cols):
    def unpack(packed):
        rows = jnp.split(packed, list(accumulate(widths))[:-1])
        return jnp.vstack([jnp.tile(row, num_cols // len(row)) for row in rows])

    return jax.jit(unpack)


def unpack_rows(packed, widths, num_cols):
    return _unpacker(widths, num_cols)(packed)

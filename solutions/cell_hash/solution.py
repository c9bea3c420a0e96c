"""Remainders can be taken at any stage. Taken first, they keep every product inside an int32."""

import jax

BUCKETS = 10_007


@jax.jit
def cell_hash(cells):
    x, y = (cells % BUCKETS).T
    return (73_856_093 % BUCKETS * x + 19_349_663 % BUCKETS * y) % BUCKETS

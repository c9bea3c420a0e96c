import jax
import jax.numpy as jnp
import numpy as np

BUCKETS = np.array([16, 68, 276, 1024])


@jax.jit
def _variance(padded, mask):
    mean = jnp.where(mask, padded, 0).sum() / mask.sum()
    return jnp.where(mask, (padded - mean) ** 2, 0).sum() / mask.sum()


def bucketed_variance(x):
    size = BUCKETS[np.searchsorted(BUCKETS, len(x))]
    return _variance(jnp.asarray(np.resize(x, size)), np.arange(size) < len(x))

import jax


@jax.jit
def _both(key, signal):
    return signal + jax.random.normal(key, (2, *signal.shape))


def noisy_views(key, signal):
    key, subkey = jax.random.split(key)
    first, second = _both(subkey, signal)
    return key, first, second

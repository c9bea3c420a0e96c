import jax


def noisy_views(key, signal):
    """An unused key, and two copies of `signal` with independent standard normal noise."""
    raise NotImplementedError

import jax


def time_calls(function, args, repeats, clock):
    """How long the first call takes, and the median of `repeats` more."""
    raise NotImplementedError

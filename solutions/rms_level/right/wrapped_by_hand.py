import jax


def _level(samples):
    return (samples * samples).mean() ** 0.5


rms_level = jax.jit(_level)

import jax


@jax.jit
def _normalise(signal):
    peak = abs(signal).max()
    return signal / peak, peak


def normalise_and_log(signal):
    scaled, peak = _normalise(signal)
    jax.debug.print("peak={peak}", peak=peak, ordered=True)
    return scaled

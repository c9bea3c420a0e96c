from functools import partial

import jax


@partial(jax.jit, static_argnums=1)
def downsample_series(series, new_rate):
    factor = series.rate // new_rate
    series.values = series.values.reshape(-1, factor).mean(axis=1)
    series.start = series.start + (factor - 1) / (2 * series.rate)
    series.rate = new_rate
    return series

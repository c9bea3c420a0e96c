from functools import partial

import jax
from grader.given.downsample_series import Series


@partial(jax.jit, static_argnames="series")  # Static, because reshape needs series.rate.
def downsample_series(series, new_rate):
    """The same series at a lower rate."""
    factor = series.rate // new_rate
    series.values = series.values.reshape(-1, factor).mean(axis=1)
    series.start = series.start + (factor - 1) / (2 * series.rate)
    return series

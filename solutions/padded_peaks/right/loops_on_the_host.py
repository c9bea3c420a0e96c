import jax
import numpy as np
from grader.given.padded_peaks import find_peaks


def padded_peaks(signal, *, size):
    def one(row):
        return np.int32([*find_peaks(row), *[-1] * size][:size])

    return jax.pure_callback(
        lambda rows: np.apply_along_axis(one, -1, np.asarray(rows)),
        jax.ShapeDtypeStruct((size,), "int32"),
        signal,
        vmap_method="expand_dims",
    )

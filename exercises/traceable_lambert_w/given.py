import numpy as np


def lambert_w(x):
    """Solve w * exp(w) = x for x >= 0, elementwise, by Newton's method."""
    x = np.asarray(x, dtype=np.float64)
    w = np.log1p(x)
    while True:
        step = (w - x * np.exp(-w)) / (w + 1)
        w = w - step
        if not np.any(np.abs(step) > 1e-12):
            return np.asarray(w)

import numpy as np


def find_peaks(signal):
    """The indices of the samples that are higher than both of their neighbours."""
    signal = np.asarray(signal)
    if signal.ndim != 1:
        raise ValueError(f"find_peaks takes one 1-D signal, not an array of shape {signal.shape}")
    middle = signal[1:-1]
    return np.flatnonzero((middle > signal[:-2]) & (middle > signal[2:])) + 1

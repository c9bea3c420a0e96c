import numpy as np


def edge_list(neighbours):
    """For a sequence of sequences of ints, return (senders, receivers): one entry an edge."""
    senders, receivers = [], []
    for node, others in enumerate(neighbours):
        for other in others:
            senders.append(int(other))
            receivers.append(node)
    return np.array(senders, dtype=np.int32), np.array(receivers, dtype=np.int32)

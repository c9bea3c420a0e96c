import jax
import numpy as np
from grader.given.neighbour_sums import edge_list

_by_graph = {}


def neighbour_sums(values, neighbours):
    key = repr(neighbours)
    if key not in _by_graph:
        senders, receivers = edge_list(neighbours)
        adjacency = np.zeros((len(neighbours),) * 2, np.float32)
        np.add.at(adjacency, (receivers, senders), 1)
        _by_graph[key] = jax.jit(lambda v: adjacency @ v)
    return _by_graph[key](values)

import jax
import numpy as np


def time_calls(function, args, repeats, clock):
    def time_when_ready(tree):
        for leaf in jax.tree.leaves(tree):
            if isinstance(leaf, jax.Array):
                leaf.block_until_ready()
        return clock()

    stamps = [time_when_ready(args)]
    stamps += [time_when_ready(function(*args)) for _ in range(repeats + 1)]
    first, *others = np.diff(stamps)
    return [first, np.median(others)]

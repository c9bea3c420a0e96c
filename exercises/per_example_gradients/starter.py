from functools import partial

import jax


def per_example_gradients(loss, params, xs, ys):
    """The gradient of loss(params, x, y) for each example, stacked along a new first axis."""
    raise NotImplementedError

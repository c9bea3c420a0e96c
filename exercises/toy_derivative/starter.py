class Dual:
    """A tracer that carries a value, and that value's slope with respect to the input."""

    def __init__(self, value, slope):
        self.value, self.slope = value, slope


def toy_derivative(f, x):
    """The slope of f at x."""
    raise NotImplementedError

"""The tracer of the lesson "Build a tracer of your own"."""

from dataclasses import dataclass

import numpy as np

COMPUTE = {"add": np.add, "mul": np.multiply, "sum": np.sum}
SHAPE = {"add": np.broadcast_shapes, "mul": np.broadcast_shapes, "sum": lambda shape: ()}


class Tracer:
    __array_ufunc__ = None

    def __init__(self, name, shape, dtype, equations):
        self.name, self.shape, self.dtype, self.equations = name, shape, dtype, equations

    def _record(self, primitive, *others):
        inputs = (self, *others)
        shape = SHAPE[primitive](*(getattr(each, "shape", ()) for each in inputs))
        output = Tracer(f"v{len(self.equations)}", shape, self.dtype, self.equations)
        self.equations.append((output, primitive, inputs))
        return output

    def __add__(self, other):
        return self._record("add", other)

    def __mul__(self, other):
        return self._record("mul", other)

    def sum(self):
        return self._record("sum")

    def _refuse(self, *args, **kwargs):
        raise TypeError(f"the tracer {self.name} has a shape and a dtype, but no value")

    __radd__, __rmul__ = __add__, __mul__
    __bool__ = __float__ = __index__ = __array__ = _refuse


@dataclass(frozen=True, eq=False)
class Program:
    inputs: list
    equations: list
    output: Tracer


def trace(function, *arrays):
    """Call `function` with a tracer for each array, and return what was recorded."""
    equations = []
    inputs = [Tracer(f"in{i}", each.shape, each.dtype, equations) for i, each in enumerate(arrays)]
    return Program(inputs, equations, function(*inputs))


def run(program, *arrays):
    """The result of `program` for these arrays."""
    values = {each.name: array for each, array in zip(program.inputs, arrays, strict=True)}

    def read(item):
        return values[item.name] if isinstance(item, Tracer) else item

    for output, primitive, inputs in program.equations:
        values[output.name] = COMPUTE[primitive](*map(read, inputs))
    return read(program.output)

from grader.given.toy_jit import run, trace

CACHE = {}


def toy_jit(function, static_argnums=()):
    """Like jax.jit: trace `function` when need be, and otherwise run the program that it gave."""

    def jitted(*args):
        arrays = [arg for i, arg in enumerate(args) if i not in static_argnums]

        def with_static_arguments(*tracers):
            rest = iter(tracers)
            return function(*(a if i in static_argnums else next(rest) for i, a in enumerate(args)))

        key = (function.__name__, *(array.shape for array in arrays))
        if key not in CACHE:
            CACHE[key] = trace(with_static_arguments, *arrays)
        return run(CACHE[key], *arrays)

    return jitted

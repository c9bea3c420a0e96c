from functools import partial

import jax


@partial(jax.jit, static_argnames="slope")
def integrate(slope, start):
    return jax.lax.fori_loop(0, 4, lambda _, t: t + slope(t), start)


def cool_down(temperatures, ambient, rate):
    """The temperatures after 4 steps of cooling."""

    def slope(t):
        return rate * (ambient - t)

    return integrate(slope, temperatures)

import jax


@jax.jit
def integrate(slope, t):
    for _ in range(4):
        t = t + slope(t)
    return t


def slope(ambient, rate, t):
    return rate * (ambient - t)


def cool_down(temperatures, ambient, rate):
    return integrate(jax.tree_util.Partial(slope, ambient, rate), temperatures)

# fails: calls_f_once
import jax


def toy_derivative(f, x):
    return jax.grad(f)(x)

import jax
import jax.numpy as jnp
from grader.given.read_sensor import robust_mean
from jax import lax


def read_sensor(status, samples, last):
    """The sensor's reading, worked out in the way that its status calls for."""
    raise NotImplementedError

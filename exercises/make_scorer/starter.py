import jax
import jax.numpy as jnp


def make_scorer(settings):
    """A function of `features` that always uses what `settings` holds at that moment."""
    raise NotImplementedError

import jax
import jax.numpy as jnp


class Tally:
    """Counts of votes, in which old votes fade."""

    def __init__(self, counts, decay, label):
        raise NotImplementedError


def update_tally(tally, votes):
    """A new Tally: the old counts times `decay`, plus one for each vote."""
    raise NotImplementedError

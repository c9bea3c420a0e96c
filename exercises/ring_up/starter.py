import jax
import jax.numpy as jnp

TAX_RATE = 0.25
RECEIPTS = []


@jax.jit
def ring_up(prices):
    """The total of a basket, with tax. The total is also added to RECEIPTS."""
    total = jnp.sum(prices) * (1 + TAX_RATE)
    RECEIPTS.append(total)
    return total

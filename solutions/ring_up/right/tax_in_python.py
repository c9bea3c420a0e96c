import jax
import jax.numpy as jnp

TAX_RATE = 0.25
RECEIPTS = []
_subtotal = jax.jit(jnp.sum)


def ring_up(prices):
    RECEIPTS.append(float(_subtotal(prices)) * (1 + TAX_RATE))
    return RECEIPTS[-1]

"""The jitted part is pure. The plain function around it runs every time, so it does the rest."""

import jax
import jax.numpy as jnp

TAX_RATE = 0.25
RECEIPTS = []


@jax.jit
def _total(prices, rate):
    return jnp.sum(prices) * (1 + rate)


def ring_up(prices):
    total = _total(prices, TAX_RATE)
    RECEIPTS.append(total)
    return total

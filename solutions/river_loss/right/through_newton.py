"""JAX differentiates a fixed number of Newton steps, and nothing here is jitted."""

import jax
import jax.numpy as jnp
from jax.scipy import stats


def simulate_flow(params, rain):
    def one_day(store, fallen):
        store = store + fallen
        held = jnp.minimum(store, params["capacity"])
        drained = params["drain"] * held
        return held - drained, store - held + drained

    return jax.lax.scan(one_day, 0.0, rain)[1]


def river_depth(flow):
    h = jnp.minimum(flow, 3.0)
    for _ in range(12):
        h = (4 * h**5 + flow) / (1 + 5 * h**4)
    return h


def misfit(depth, gauge, noise):
    missing = jnp.isnan(gauge)
    filled = jnp.where(missing, depth, gauge)
    return -(stats.t.logpdf(filled, 4, loc=depth, scale=noise) * ~missing).sum()


def river_loss(params, rain, gauge):
    depth = river_depth(simulate_flow(params, rain))
    return misfit(depth, gauge, params["noise"])

import jax
import jax.numpy as jnp
import numpy as np
from scipy import optimize, stats


def simulate_flow(params, rain):
    """Each day's flow out of a store that fills, spills and drains."""
    capacity, drain = float(params["capacity"]), float(params["drain"])
    flow, store = np.zeros(len(rain)), 0.0
    for day, fallen in enumerate(np.asarray(rain)):
        store += fallen
        if store > capacity:
            flow[day] = store - capacity
            store = capacity
        flow[day] += drain * store
        store -= drain * store
    return flow


def river_depth(flow):
    """For each flow q, the depth h at which h + h**5 equals q."""

    def excess(h, q):
        return h + h**5 - q

    flow = np.asarray(flow, float)
    return np.array([optimize.brentq(excess, 0, 3, (q,)) for q in flow])


def misfit(depth, gauge, noise):
    """Minus the log likelihood of the readings that are not NaN."""
    seen = ~np.isnan(gauge)
    errors = gauge[seen] - depth[seen]
    return -stats.t.logpdf(errors, df=4, scale=noise).sum()


def river_loss(params, rain, gauge):
    depth = river_depth(simulate_flow(params, rain))
    return misfit(depth, gauge, params["noise"])

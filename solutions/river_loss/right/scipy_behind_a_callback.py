"""SciPy still finds the roots. The days are a fori_loop, and the density is written out."""

import jax
import jax.numpy as jnp
import numpy as np
from scipy import optimize


def simulate_flow(params, rain):
    capacity, drain = params["capacity"], params["drain"]

    def one_day(day, carry):
        flow, store = carry
        store += rain[day]
        spill = jnp.where(store > capacity, store - capacity, 0)
        store -= spill
        return flow.at[day].set(spill + drain * store), store * (1 - drain)

    return jax.lax.fori_loop(0, len(rain), one_day, (jnp.zeros(len(rain)), 0.0))[0]


def on_the_host(flow):
    flow = np.asarray(flow, float)
    roots = [optimize.brentq(lambda h, q: h + h**5 - q, 0, 3, (q,)) for q in flow]
    return np.array(roots, np.float32)


@jax.custom_vjp
def river_depth(flow):
    return jax.pure_callback(on_the_host, jax.ShapeDtypeStruct(flow.shape, jnp.float32), flow)


def forward(flow):
    depth = river_depth(flow)
    return depth, depth


river_depth.defvjp(forward, lambda depth, cotangent: (cotangent / (1 + 5 * depth**4),))


def misfit(depth, gauge, noise):
    z = (jnp.nan_to_num(gauge) - depth) / noise
    return jnp.sum(2.5 * jnp.log1p(z**2 / 4) + jnp.log(noise * 8 / 3), where=~jnp.isnan(gauge))


@jax.jit
def river_loss(params, rain, gauge):
    depth = river_depth(simulate_flow(params, rain))
    return misfit(depth, gauge, params["noise"])

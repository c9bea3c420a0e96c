import jax
import jax.numpy as jnp
import numpy as np

_merge = jax.jit(lambda total, peak, rows: (total + rows.sum(0), jnp.maximum(peak, rows.max(0))))


def start_meter(channels):
    zeros = np.zeros(channels, np.float32)
    return {"count": 0, "total": zeros, "peak": zeros - np.inf}


def update_meter(state, batch):
    total, peak = _merge(state["total"], state["peak"], batch)
    return {"count": state["count"] + len(batch), "total": total, "peak": peak}

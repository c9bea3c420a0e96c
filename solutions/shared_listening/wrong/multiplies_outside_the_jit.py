# fails: runs_under_jit

import jax
import jax.numpy as jnp
from jax.sharding import PartitionSpec as P


@jax.jit
def doubled(table):
    return 2 * table


def shared_listening(plays):
    # feedback: outside-jit
    return jnp.matmul(doubled(plays).T, plays, out_sharding=P("chips")) / 2

from dataclasses import dataclass, replace

import jax
import jax.numpy as jnp


@dataclass(frozen=True)
class Tally:
    counts: jax.Array
    decay: float
    label: str

    def __post_init__(self):
        if self.counts.ndim != 1:
            raise ValueError("counts must be 1-D")


def _unflatten(label, children):
    tally = object.__new__(Tally)
    vars(tally).update(children[0], label=label)
    return tally


jax.tree_util.register_pytree_node(
    Tally, lambda t: ([{"counts": t.counts, "decay": t.decay}], t.label), _unflatten
)


@jax.jit
def _counts(tally, votes):
    chosen = votes[:, None] == jnp.arange(len(tally.counts))
    return tally.counts * tally.decay + chosen.sum(axis=0)


def update_tally(tally, votes):
    return replace(tally, counts=_counts(tally, votes))

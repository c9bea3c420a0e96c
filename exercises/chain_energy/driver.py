from types import ModuleType

import jax
from grader.given.chain_energy import runs


def simulates_once(answer: ModuleType, positions: jax.Array) -> list[int]:
    """How many simulations a value and a gradient take: without jit, then with it."""
    both = jax.value_and_grad(answer.chain_energy)
    counts = []
    for function in (both, jax.jit(both)):
        runs.clear()
        jax.block_until_ready(function(positions))
        counts.append(len(runs))
    return counts

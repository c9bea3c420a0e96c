"""What `observe()` adds to a loop of cached 1 ms steps, and whether its memory grows.

Run with: python benchmarks/observe_overhead.py
"""

import contextlib
import statistics
import sys
import time
import tracemalloc
from collections.abc import Callable

import jax
import jax.numpy as jnp

import grader

RATE, SETTINGS = 0.5, {"shift": 0.1}  # Captured values, which observe checks on every call.
ROUNDS, STEPS, TARGET = 15, 300, 1.10


def make_step() -> Callable[[jax.Array], jax.Array]:
    return jax.jit(lambda x: jnp.tanh(jnp.sin(x * RATE) + SETTINGS["shift"]))


def seconds_a_step(size: int, *, observed: bool) -> float:
    with grader.observe(quiet=True) if observed else contextlib.nullcontext():
        step = make_step()
        x = step(jnp.ones(size)).block_until_ready()
        start = time.perf_counter()
        for _ in range(STEPS):
            x = step(x).block_until_ready()
        return (time.perf_counter() - start) / STEPS


def main() -> int:
    size = 100_000
    for _ in range(3):
        size = int(size * 0.001 / seconds_a_step(size, observed=False))
    pairs = [[seconds_a_step(size, observed=on) for on in (False, True)] for _ in range(ROUNDS)]
    ratio = statistics.median(watched / plain for plain, watched in pairs)
    plain = statistics.median(pair[0] for pair in pairs)
    print(f"step {plain * 1000:.2f} ms; observed {ratio:.3f}x (target {TARGET})")

    held = []
    with grader.observe(quiet=True):
        step, x = make_step(), jnp.ones(4)
        tracemalloc.start()
        for _ in range(10):
            for _ in range(10_000):
                x = step(x)
            held.append(tracemalloc.get_traced_memory()[0])
    growth = held[-1] - held[0]
    print(f"memory growth from 10,000 to 100,000 calls: {growth:,} bytes")
    return 0 if ratio <= TARGET and growth < 100_000 else 1


if __name__ == "__main__":
    sys.exit(main())

"""What `show` costs on a 10,000-equation trace and a 10,000-leaf tree, beside JAX alone.

Run with: python benchmarks/show_speed.py
"""

import statistics
import sys
import time
from collections.abc import Callable
from typing import Any

import jax
import jax.numpy as jnp
from jax import lax

import grader

SIZE, ROUNDS = 10_000, 3
# In multiples of the time that JAX alone takes to record the trace: a few seconds, on any machine.
TARGET = 10


def long_loop(x: jax.Array) -> jax.Array:
    for _ in range(SIZE // 2):
        x = lax.sin(x)
        x = lax.add(x, x)
    return x


def cpu_seconds(action: Callable[[], Any]) -> float:
    times = []
    for _ in range(ROUNDS):
        start = time.process_time()
        action()
        times.append(time.process_time() - start)
    return statistics.median(times)


def main() -> int:
    x = jnp.ones(3)
    tree = {f"layer{i}": {"w": x, "b": x, "norm": (x, x)} for i in range(SIZE // 4)}
    # A new lambda each round, so that JAX's cache does not answer.
    tracing = cpu_seconds(lambda: jax.make_jaxpr(lambda v: long_loop(v))(x))
    flattening = cpu_seconds(lambda: jax.tree_util.tree_flatten_with_path(tree))
    cases = [
        ("equations", (long_loop, x), "make_jaxpr", tracing),
        ("leaves", (tree,), "flattening", flattening),
    ]
    slowest = 0.0
    for unit, arguments, baseline, alone in cases:
        seconds = cpu_seconds(lambda: grader.show(*arguments)._repr_html_())  # noqa: B023
        kilobytes = len(grader.show(*arguments)._repr_html_().encode()) / 1000
        slowest = max(slowest, seconds)
        print(
            f"{SIZE:,} {unit}: show {seconds:.2f} s, {baseline} {alone:.3f} s "
            f"({seconds / alone:.1f}x); {kilobytes:,.0f} kB of HTML"
        )
    print(f"slowest: {slowest / tracing:.1f}x make_jaxpr (target {TARGET})")
    return 0 if slowest <= TARGET * tracing else 1


if __name__ == "__main__":
    sys.exit(main())

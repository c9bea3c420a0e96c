"""The device is idle at every reading of the clock, so each duration is one call's own.

The first call is kept apart because it compiles. A median ignores a disturbed call.
"""

import statistics

import jax


def time_calls(function, args, repeats, clock):
    jax.block_until_ready(args)
    durations = []
    for _ in range(repeats + 1):
        start = clock()
        jax.block_until_ready(function(*args))
        durations.append(clock() - start)
    return durations[0], statistics.median(durations[1:])

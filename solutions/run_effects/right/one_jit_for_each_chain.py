from functools import cache

import jax
import jax.numpy as jnp

EFFECTS = {
    "amplify": lambda signal, gain: signal * gain,
    "clip": lambda signal, gain: jnp.clip(signal, -1, 1),
    "centre": lambda signal, gain: signal - signal.mean(),
}


@cache
def _chain(*effects):
    def run(signal, gain):
        for effect in effects:
            signal = EFFECTS[effect](signal, gain)
        return signal

    return jax.jit(run)


def run_effects(signal, preset):
    return _chain(*preset["effects"])(signal, preset["gain"])

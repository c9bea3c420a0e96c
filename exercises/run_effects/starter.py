from functools import partial

import jax
import jax.numpy as jnp


@partial(jax.jit, static_argnames="preset")
def run_effects(signal, preset):
    """Send the signal through the preset's effects, in order."""
    for effect in preset["effects"]:
        if effect == "amplify":
            signal = signal * preset["gain"]
        elif effect == "clip":
            signal = jnp.clip(signal, -1, 1)
        elif effect == "centre":
            signal = signal - signal.mean()
    return signal

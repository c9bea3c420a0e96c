import jax
import jax.numpy as jnp


def _price(weight, distance, member):
    surcharge = 10 * ((weight > 20) | (distance > 500))
    discount = 0.5 * member * (weight >= 1) * (weight <= 10)
    return (jnp.maximum(2 * weight, 5) + surcharge) * (1 - discount)


parcel_price = jax.jit(_price)

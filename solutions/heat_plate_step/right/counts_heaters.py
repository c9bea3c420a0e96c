import jax
import jax.numpy as jnp


@jax.jit
def _step(plate, rows, cols, power):
    mean = (plate[:-2, 1:-1] + plate[2:, 1:-1] + plate[1:-1, :-2] + plate[1:-1, 2:]) / 4
    counts = jnp.zeros(plate.shape, int).at[rows, cols].add(jnp.where(rows >= 0, 1, 0))
    return plate.at[1:-1, 1:-1].set(mean) + jnp.where(counts > 0, power, 0)


def heat_plate_step(plate, heaters, power):
    return _step(plate, heaters[:, 0], heaters[:, 1], power)

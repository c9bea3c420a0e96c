from dataclasses import dataclass, field

import jax


@jax.tree_util.register_dataclass
@dataclass
class Series:
    """Evenly spaced readings: the first at `start` seconds, then `rate` of them each second."""

    values: jax.Array
    start: jax.Array
    rate: int = field(metadata={"static": True})

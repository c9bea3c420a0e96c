import math

import jax


@jax.jit
def _scores(queries, keys, log_temperature, root):
    return queries @ keys.T / root / math.e**log_temperature


def attention_scores(queries, keys, log_temperature):
    return _scores(queries, keys, log_temperature, math.sqrt(queries.shape[1]))

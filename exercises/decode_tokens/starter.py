import jax
import jax.numpy as jnp
import numpy as np

END = 0


def project(token, position, params):
    x = params["embed"][token] + params["place"][position]
    return x, x @ params["query"], x @ params["key"], x @ params["value"]


@jax.jit
def growing_step(cache, token, position, params):
    x, query, key, value = project(token, position, params)
    keys = jnp.vstack([cache[0], key])
    values = jnp.vstack([cache[1], value])
    weights = jax.nn.softmax(keys @ query)
    return (x + weights @ values) @ params["out"], (keys, values)


def decode_step(cache, token, position, params):
    """Like growing_step, but the cache keeps its shape."""
    raise NotImplementedError


def decode_tokens(tokens, length, params):
    """The prompt and its continuation, padded with zeros, and their length."""
    text = np.asarray(tokens)[: int(length)].tolist()
    empty = np.zeros((0, params["key"].shape[1]), np.float32)
    cache = empty, empty
    for position in range(len(tokens) - 1):
        logits, cache = growing_step(cache, text[position], position, params)
        if position == len(text) - 1:
            text.append(int(np.argmax(logits)))
            if text[-1] == END:
                break
    return np.pad(text, (0, len(tokens) - len(text))), len(text)

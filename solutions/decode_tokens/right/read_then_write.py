"""One loop fills the cache from the prompt, and a second one writes."""

import jax
import jax.numpy as jnp

END = 0


def project(token, position, params):
    x = params["embed"][token] + params["place"][position]
    return x, x @ params["query"], x @ params["key"], x @ params["value"]


def decode_step(cache, token, position, params):
    x, query, key, value = project(token, position, params)
    rows = jnp.arange(len(cache[0]))
    keys = jnp.where((rows == position)[:, None], key, cache[0])
    values = jnp.where((rows == position)[:, None], value, cache[1])
    weights = jax.nn.softmax(keys @ query - 1e9 * (rows > position))
    return (x + weights @ values) @ params["out"], (keys, values)


step = jax.jit(decode_step)


@jax.jit
def decode_tokens(tokens, length, params):
    def read(position, cache):
        return step(cache, tokens[position], position, params)[1]

    def unfinished(carry):
        text, count, _ = carry
        return (count < len(text)) & ((count == length) | (text[count - 1] != END))

    def write(carry):
        text, count, cache = carry
        logits, cache = step(cache, text[count - 1], count - 1, params)
        return text.at[count].set(logits.argmax()), count + 1, cache

    empty = jnp.zeros(params["place"].shape)
    cache = jax.lax.fori_loop(0, length - 1, read, (empty, empty))
    prompt = tokens * (jnp.arange(len(tokens)) < length)
    text, count, _ = jax.lax.while_loop(unfinished, write, (prompt, length, cache))
    return text, count

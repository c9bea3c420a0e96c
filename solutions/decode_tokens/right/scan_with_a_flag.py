"""A scan over every position, with a flag that turns the tokens after END into zeros."""

import jax
import jax.numpy as jnp

END = 0


def project(token, position, params):
    x = params["embed"][token] + params["place"][position]
    return x, x @ params["query"], x @ params["key"], x @ params["value"]


@jax.jit
def decode_step(cache, token, position, params):
    x, query, key, value = project(token, position, params)
    keys = jax.lax.dynamic_update_slice(cache[0], key[None], (position, 0))
    values = jax.lax.dynamic_update_slice(cache[1], value[None], (position, 0))
    weights = jax.nn.softmax(keys @ query, where=jnp.arange(len(keys)) <= position)
    return (x + weights @ values) @ params["out"], [keys, values]


@jax.jit
def run(tokens, length, params):
    def advance(carry, position):
        cache, token, ended = carry
        logits, cache = decode_step(cache, token, position, params)
        writing = position + 1 >= length
        token = jnp.where(ended, 0, jnp.where(writing, logits.argmax(), tokens[position + 1]))
        return (cache, token, ended | (writing & (token == END))), (token, ~ended)

    empty = jnp.zeros_like(params["place"])
    start = [empty, empty], tokens[0], False
    _, (rest, real) = jax.lax.scan(advance, start, jnp.arange(len(tokens) - 1))
    return jnp.concatenate([tokens[:1], rest]), 1 + real.sum()


def decode_tokens(tokens, length, params):
    return run(tokens, length, params)

"""Valid answers to jit_pytree_sum. Refusing one is the worst thing that the judge can do."""

import pytest

RIGHT = {
    "module-level helper": """
        _sum = jax.jit(jnp.sum)
        def jit_pytree_sum(x):
            return _sum(x)
    """,
    "bare assignment": """
        jit_pytree_sum = jax.jit(jnp.sum)
    """,
    "Python float": """
        from jax import jit
        _sum = jit(lambda x: x.sum())
        def jit_pytree_sum(x):
            return float(_sum(x))
    """,
    "block_until_ready": """
        _sum = jax.jit(jnp.sum)
        def jit_pytree_sum(x):
            return _sum(x).block_until_ready()
    """,
    "decorator factory with an extra default parameter": """
        # Older versions of JAX need `partial` for this.
        try:
            decorate = jax.jit(static_argnames="axis")
        except TypeError:
            decorate = partial(jax.jit, static_argnames="axis")
        @decorate
        def jit_pytree_sum(x, axis=0, scale=1):
            return scale * jnp.sum(x, axis)
    """,
    "method": """
        class Summer:
            @partial(jax.jit, static_argnums=0)
            def total(self, x):
                return jnp.sum(x)
        _summer = Summer()
        def jit_pytree_sum(x):
            return _summer.total(x)
    """,
    "ahead of time, cached by shape": """
        _sum, _compiled = jax.jit(jnp.sum), {}
        def jit_pytree_sum(x):
            key = x.shape, x.dtype
            if key not in _compiled:
                _compiled[key] = _sum.lower(x).compile()
            assert isinstance(_compiled[key], jax.stages.Compiled)
            return _compiled[key](x)
    """,
    "ahead of time, from a new jit for each shape": """
        @functools.cache
        def _compiled(shape, dtype):
            return jax.jit(jnp.sum).trace(jax.ShapeDtypeStruct(shape, dtype)).lower().compile()
        def jit_pytree_sum(x):
            return _compiled(x.shape, x.dtype)(x)
    """,
    "made on the first call": """
        _sum = None
        def jit_pytree_sum(x):
            global _sum
            _sum = _sum or jax.jit(lambda v: v.sum())
            return _sum(x)
    """,
    "donation": """
        _running = jax.jit(jnp.cumsum, donate_argnums=0)
        def jit_pytree_sum(x):
            return _running(x)[-1].item() if len(x) else 0
    """,
    "isinstance checks": """
        _sum = jax.jit(jnp.sum)
        def jit_pytree_sum(x):
            assert isinstance(x, jax.Array) and isinstance(_sum, jax.stages.Wrapped)
            return _sum(x)
    """,
    "grad of jit": """
        _slope = jax.grad(jax.jit(lambda t, x: jnp.sum(t * x)))
        def jit_pytree_sum(x):
            return _slope(1.0, x)
    """,
    "grad of jit, as a float": """
        _slope = jax.grad(jax.jit(lambda t, x: jnp.sum(t * x)))
        def jit_pytree_sum(x):
            return float(_slope(1.0, x))
    """,
    "vmap of jit": """
        _rows = jax.vmap(jax.jit(jnp.sum))
        def jit_pytree_sum(x):
            return _rows(x[None])[0]
    """,
    "sliced after the jit": """
        _copies = jax.jit(lambda x: jnp.full(5, x.sum()))
        def jit_pytree_sum(x):
            return _copies(x)[:3][0]
    """,
    "padded before the jit": """
        _sum = jax.jit(jnp.sum)
        def jit_pytree_sum(x):
            return _sum(jnp.pad(x, (0, -len(x) % 8)))
    """,
    "padded by NumPy before the jit": """
        _sum = jax.jit(jnp.sum)
        def jit_pytree_sum(x):
            return _sum(np.pad(np.asarray(x), (0, -len(x) % 8)))
    """,
    "scaled after the jit": """
        _mean = jax.jit(jnp.mean)
        def jit_pytree_sum(x):
            return _mean(x) * len(x) if len(x) else 0
    """,
    "two jits in a row": """
        _halves = jax.jit(lambda x: jnp.stack([x[::2].sum(), x[1::2].sum()]))
        _sum = jax.jit(jnp.sum)
        def jit_pytree_sum(x):
            return _sum(_halves(x)).item()
    """,
    "associative_scan": """
        @jax.jit
        def jit_pytree_sum(x):
            return lax.associative_scan(jnp.add, x)[-1] if len(x) else 0
    """,
    "fori_loop": """
        @jax.jit
        def jit_pytree_sum(x):
            padded = jnp.append(x, 0)
            return lax.fori_loop(0, len(x), lambda i, s: s + padded[i], padded[-1])
    """,
    "debug.print": """
        @jax.jit
        def jit_pytree_sum(x):
            jax.debug.print("summing {}", x)
            return jnp.sum(x)
    """,
    "key argument": """
        _sum = jax.jit(lambda key, x: jnp.roll(x, jax.random.bits(key) % 2).sum())
        def jit_pytree_sum(x):
            return float(_sum(jax.random.key(0), x)) if len(x) else 0
    """,
    "a global key, split on every call": """
        _key = jax.random.PRNGKey(0)
        _sum = jax.jit(lambda key, x: x.sum())
        def jit_pytree_sum(x):
            global _key
            _key, now = jax.random.split(_key)
            return float(_sum(now, x))
    """,
    "a call counter as an argument": """
        _calls = 0
        _sum = jax.jit(lambda x, step: x.sum())
        def jit_pytree_sum(x):
            global _calls
            _calls += 1
            return float(_sum(x, _calls))
    """,
    "checks itself against NumPy": """
        _sum = jax.jit(jnp.sum)
        def jit_pytree_sum(x):
            total = _sum(x)
            if not np.isclose(total, np.asarray(x).sum()):
                raise ValueError("the two sums disagree")
            return total
    """,
    "warmed by its own top-level call": """
        _sum = jax.jit(jnp.sum)
        def jit_pytree_sum(x):
            return _sum(x)
        _sum(jnp.ones(300))
    """,
    "a JAX array cached for each length": """
        _ones = functools.cache(jnp.ones)
        _dot = jax.jit(jnp.dot)
        def jit_pytree_sum(x):
            return float(_dot(x, _ones(len(x))))
    """,
    "a jit made inside a jit": """
        @jax.jit
        def jit_pytree_sum(x):
            return jax.jit(lambda v: v.sum())(x)
    """,
}


@pytest.mark.parametrize("style", RIGHT)
def test_passes(style, attempt, assert_passes):
    assert_passes(attempt("jit_pytree_sum", RIGHT[style]))

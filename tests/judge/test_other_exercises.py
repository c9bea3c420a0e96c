"""Where rearranging ends and work begins, and what a cache may hold."""

import pytest

EDGE_LIST = """
        from grader.given.neighbour_sums import edge_list
        _sums = jax.jit(lambda v, s, r: jnp.zeros_like(v).at[r].add(v[s]))
"""

RIGHT = {
    "scalar results totalled outside": ("jit_tree_total", """
        _sum = jax.jit(jnp.sum)
        def jit_tree_total(tree):
            return sum(_sum(leaf) for leaf in jax.tree.leaves(tree))
    """),
    "ravel_pytree outside": ("jit_tree_total", """
        from jax.flatten_util import ravel_pytree
        _sum = jax.jit(jnp.sum)
        def jit_tree_total(tree):
            return _sum(ravel_pytree(tree)[0])
    """),
    "columns split outside, one jit for each size": ("masked_gather_with_size", """
        @functools.cache
        def _gather(size):
            return jax.jit(lambda x, r, c, mask: jnp.compress(mask, x[r, c], size=size))
        def masked_gather_with_size(x, coords, coords_mask, *, size):
            return _gather(size)(x, coords[:, 0], coords[:, 1], coords_mask)
    """),
    "a short cut where nothing is left to compute": ("window_at", """
        _window = jax.jit(lax.dynamic_slice_in_dim, static_argnums=2)
        def window_at(x, start, *, width):
            return x if width == len(x) else _window(x, start, width)
    """),
    "rows split and stacked outside": ("unpack_rows", """
        _row = jax.jit(lambda row, n: jnp.broadcast_to(row, (n,)), static_argnums=1)
        def unpack_rows(packed, widths, num_cols):
            rows = jnp.split(packed, np.cumsum(widths)[:-1])
            return jnp.stack([_row(row, num_cols) for row in rows])
    """),
    "the helper is handed an iterator": ("neighbour_sums", EDGE_LIST + """
        _plan = functools.cache(lambda graph: edge_list(map(list, graph)))
        def neighbour_sums(values, neighbours):
            return _sums(values, *_plan(tuple(map(tuple, neighbours))))
    """),
}  # fmt: skip

WRONG = {
    "an array as the entry's static argument": ("window_at", "examples", "`start`", """
        @functools.partial(jax.jit, static_argnames=("start", "width"))  # <-
        def window_at(x, start, *, width):
            return x[start : start + width]
    """),
    "a traced slice outside": ("window_at", "runs_under_jit", "outside your jitted", """
        _same = jax.jit(lambda x: x)
        def window_at(x, start, *, width):
            window = lax.dynamic_slice(x, (start,), (width,))  # <-
            return _same(window)
    """),
    "a static start": ("window_at", "reuses_compilation", "start: 0 -> 184", """
        _window = jax.jit(lambda x, start, width: x[start : start + width], static_argnums=(1, 2))
        def window_at(x, start, *, width):
            return _window(x, int(start), width)  # <-
    """),
    "a scope that only sounds like the grader's": ("window_at", "runs_under_jit", "outside", """
        _copy = jax.jit(jnp.copy)
        def window_at(x, start, *, width):
            with jax.named_scope("my_own_jit"):
                return lax.dynamic_slice(_copy(x), (start,), (width,))  # <-
    """),
    "a cache that keeps a caller's tracer": ("unpack_rows", "works_inside_jit", "Tracer", """
        @functools.cache
        def _table(widths, n):
            w = np.array(widths)[:, None]
            return jnp.add(np.cumsum(w)[:, None] - w, np.minimum(np.arange(n), w - 1))  # <-
        _take = jax.jit(lambda packed, table: packed[table])
        def unpack_rows(packed, widths, num_cols):
            return _take(packed, _table(widths, num_cols))
    """),
    "a cache of one graph": ("neighbour_sums", "runs_once_per_input", "already", EDGE_LIST + """
        _plan = functools.lru_cache(1)(lambda graph: edge_list(graph))  # <-
        def neighbour_sums(values, neighbours):
            return _sums(values, *_plan(tuple(map(tuple, neighbours))))
    """),
    "a port beside a token call": ("traceable_lambert_w", "uses_lambert_w", "not depend", """
        from grader.given.traceable_lambert_w import lambert_w
        def traceable_lambert_w(x):  # <-
            lambert_w(1.0)
            w = jnp.log1p(x)
            for _ in range(8):
                w = w - (w - x * jnp.exp(-w)) / (w + 1)
            return w
    """),
}  # fmt: skip


@pytest.mark.parametrize("style", RIGHT)
def test_passes(style, attempt, assert_passes):
    assert_passes(attempt(*RIGHT[style]))


@pytest.mark.parametrize("style", WRONG)
def test_fails(style, attempt, assert_fails):
    exercise_id, check, words, source = WRONG[style]
    assert_fails(attempt(exercise_id, source), check, words)

import jax
import jax.numpy as jnp
import pytest

import grader
from grader.tracing import jax_tracers

# The body of f(x, n), where x is a float array and n a Python int; then kind, argument and fix.
UNDER_JIT = [
    ("max(x[0], 0.0)", "python-branch", "x", "jnp.maximum"),
    ("x if n > 1 else -x", "python-branch", "n", 'static_argnames="n"'),
    ("x if 0 < x[0] < 1 else -x", "python-branch", "x", "&"),
    ("1 if jnp.any(x < 0) else 0", "python-branch", "x", "jnp.where"),
    ("sum(v for v in x if v > 0)", "python-branch", "x", "jnp.where"),
    ("[0, 1].sort(key=lambda i: x[i])", "python-branch", "x", "jnp.argsort"),
    ("x.at[n].get(mode='fill', fill_value=x[0])", "concrete-value", "x", "jnp.where"),
    ("jnp.take(x, n, fill_value=x.mean())", "concrete-value", "x", "jnp.where"),
    ("jnp.linalg.norm(x, n)", "concrete-value", "n", "plain Python"),
    ("jnp.linalg.matrix_power(jnp.eye(2), n)", "concrete-value", "n", "static"),
    ("[x] * n", "concrete-value", "n", "static"),
    ("'%.2f' % x[0]", "concrete-value", "x", "debug.print"),
    ("(jnp.sin, jnp.cos)[n](x)", "concrete-value", "n", "static"),
    ("x.reshape(-1, jnp.prod(jnp.array(x.shape[1:], int)))", "traced-shape", None, "NumPy"),
    ("jnp.pad(x, (0, jnp.ceil(len(x) / 3).astype(int)))", "traced-shape", None, "NumPy"),
    ("lax.map(lambda v: jnp.ones(jnp.add(x.size, 1)), x)", "traced-shape", None, "NumPy"),
    ("lax.map(lambda v: jnp.ones(n + 1), x)", "traced-shape", "n", 'static_argnames="n"'),
    ("np.zeros(n)", "traced-shape", "n", "fixed size"),
    ("jnp.arange(0.0, x[0], 0.1)", "traced-shape", "x", "linspace"),
    ("jnp.setdiff1d(jnp.arange(3.0), x)", "data-dependent-size", "x", "size="),
    ("jnp.delete(x, x.argmax())", "data-dependent-size", "x", "assume_unique_indices"),
    ("lax.slice(x, (n,), (n + 2,))", "dynamic-slice", "n", "dynamic_slice"),
    ("lax.slice_in_dim(x, 0, n)", "dynamic-slice", "n", "mask"),
    ("x[slice(n, n + 2)]", "dynamic-slice", "n", "dynamic_slice"),
    ("jnp.eye(4)[n : n + 2, n : n + 2]", "dynamic-slice", "n", "starts, lengths"),
    ("x[::n]", "dynamic-slice", "n", "% step"),
    ("np.random.normal(x)", "numpy-on-tracer", "x", "jax.random"),
    ("np.arange(4)[x > 0]", "numpy-on-tracer", "x", "jnp.where"),
    ("jax.grad(jnp.argmax)(x)", "not-differentiable", None, "float"),
    ("x[0].item()", "concrete-value", "x", "after the call"),
    ("math.exp(x[0])", "concrete-value", "x", "jnp.exp"),
    ("int(x.sum())", "concrete-value", "x", "astype"),
    ("[i for i in range(n)]", "concrete-value", "n", "fori_loop"),
    ("{1: 2.0}[n]", "concrete-value", "n", "jnp.array"),
    ("f'{x[0]:.2f}'", "concrete-value", "x", "debug.print"),
    ("x.sum(axis=n)", "traced-shape", "n", 'static_argnames="n"'),
    ("jnp.linspace(0, 1, n)", "traced-shape", "n", 'static_argnames="n"'),
    ("jnp.zeros(x.argmax())", "traced-shape", "x", "fixed size"),
    ("x.reshape(n, -1)", "traced-shape", "n", "static"),
    ("jnp.tile(x, n)", "traced-shape", "n", "static"),
    ("lax.top_k(x, n)", "traced-shape", "n", "static"),
    ("lax.dynamic_slice(x, (0,), (n,))", "traced-shape", "n", "mask"),
    ("jnp.nonzero(x, size=n)", "traced-shape", "n", "static"),
    ("jnp.zeros(jnp.prod(jnp.array(x.shape)))", "traced-shape", None, "plain Python"),
    ("jnp.repeat(x, x.astype(int))", "data-dependent-size", "x", "total_repeat_length"),
    ("jnp.bincount(x.astype(int))", "data-dependent-size", "x", "`length="),
    ("jnp.unique(x)", "data-dependent-size", "x", "size="),
    ("jnp.where(x > 0)", "data-dependent-size", "x", "size="),
    ("x[n : n + 2]", "dynamic-slice", "n", "dynamic_slice"),
    ("x[2 * n : 2 * (n + 1)]", "dynamic-slice", "n", "dynamic_slice"),
    ("x.at[n : n + 2].set(0.0)", "dynamic-slice", "n", "dynamic_update_slice"),
    ("x[n:]", "dynamic-slice", "n", "mask"),
    ("x[n : 2 * n]", "dynamic-slice", "n", "mask"),
    ("x[: x.argmax()]", "dynamic-slice", "x", "mask"),
    ("x[x > 0].sum()", "boolean-mask", "x", "where=mask"),
    ("x[jnp.arange(4) < n]", "boolean-mask", "n", "jnp.where"),
    ("np.sin(x)", "numpy-on-tracer", "x", "jnp.sin"),
    ("np.linalg.norm(x)", "numpy-on-tracer", "x", "jnp.linalg.norm"),
    ("np.arange(4)[n]", "numpy-on-tracer", "n", "jnp.asarray"),
    ("lax.cond(n > 0, lambda: x, lambda: 0.0)", "branch-mismatch", None, "same shape"),
    ("lax.switch(n, [lambda: 1, lambda: 1.0])", "branch-mismatch", None, "astype"),
    ("lax.scan(lambda c, v: (jnp.append(c, v), v), x, x)", "carry-mismatch", "c", "allocate"),
    ("lax.while_loop(lambda c: c[0] < 1, lambda c: c[0], (1, 2))", "carry-mismatch", "c", "same"),
    (
        "jax.grad(lambda v: jax.pure_callback(np.sin, v, v))(x[0])",
        "not-differentiable",
        None,
        "jvp",
    ),
    ("jax.grad(lambda count: count * 1.0)(n)", "not-differentiable", "count", "float"),
]


@pytest.mark.parametrize(
    ("body", "kind", "argument", "fix"), UNDER_JIT, ids=[c[0] for c in UNDER_JIT]
)
def test_an_error_under_jit(findings, body, kind, argument, fix):
    [found] = findings(f"""
        def f(x, n):
            return {body}
        def main():
            jax.jit(f)(jnp.arange(4.0), 2)
    """)
    assert (found.kind, found.argument, found.code) == (kind, argument, f"return {body}")
    assert fix in found.fix
    assert found.lesson.rpartition("/")[2].startswith(kind)
    if argument == "x":
        assert "static" not in found.fix, "x is data"
    if fix == "mask":
        assert "dynamic_slice" not in found.fix, "the length is traced"


@pytest.mark.parametrize(
    "call",
    [
        "jax.jit(outer)(batch)",
        "jax.vmap(outer)(batch)",
        "jax.jit(jax.vmap(outer))(batch)",
        "jax.jit(jax.grad(lambda batch: outer(batch).sum()))(batch)",
        "lax.scan(lambda c, batch: (c, outer(batch)), 0, batch)",
        "lax.cond(True, outer, outer, batch)",
    ],
)
def test_the_path_is_blamed_several_frames_down_under_any_transformation(findings, call):
    [found] = findings(f"""
        class Gate:
            def opens(self, level):
                def check():
                    if level.sum() > 0:
                        return 1.0
                return check()
        def outer(batch):
            doubled = batch["level"] * 2
            return batch["other"] * Gate().opens(doubled)
        def main():
            batch = {{"other": jnp.ones(3), "level": jnp.ones(3)}}
            {call}
    """)
    assert (found.kind, found.code) == ("python-branch", "if level.sum() > 0:")
    assert found.argument == "batch['level']"
    assert "static" not in found.fix


def test_a_window_whose_end_is_named_first_still_has_a_fixed_length(findings):
    [found] = findings("""
        def window(x, start):
            stop = start + len(x) // 2
            return x[start:stop]
        def main():
            jax.vmap(window, (None, 0))(jnp.ones(6), jnp.arange(3))
    """)
    assert (found.kind, found.argument) == ("dynamic-slice", "start")
    assert "dynamic_slice" in found.fix


def test_a_constant_jax_array_of_bounds_blames_no_argument(findings):
    [found] = findings("""
        BOUNDS = jnp.array([0, 2])
        def main():
            jax.jit(lambda p: p[BOUNDS[0] : BOUNDS[1]])(jnp.ones(3))
    """)
    assert (found.kind, found.argument) == ("dynamic-slice", None)
    assert "tolist" in found.fix


@pytest.mark.parametrize(
    ("call", "kind", "argument", "fix"),
    [
        ("jax.jit(f)(x, 'mean')", "non-array-argument", "option", 'static_argnames="option"'),
        ("jax.jit(f)(x, option=jnp.tanh)", "non-array-argument", "option", "static"),
        ("jax.jit(f)({'a': x, 'id': 'r1'}, 1)", "non-array-argument", "x['id']", "out of the tree"),
        ("jax.vmap(f)(x, 'mean')", "non-array-argument", "option", "partial"),
        ("fixed(x, [1, 2])", "unhashable-static", "option", "tuple"),
        ("fixed(x, x)", "unhashable-static", "option", "traced"),
        ("fixed(x, settings)", "unhashable-static", "option", "NamedTuple"),
        (
            "jax.jit(f, static_argnames='option')(x, option=[1])",
            "unhashable-static",
            "option",
            "tuple",
        ),
        ("jax.vmap(fixed)(x, x)", "unhashable-static", "option", "outer transformation"),
        ("bound([1])", "unhashable-static", "option", "tuple"),
        ("lax.scan(f, object(), x)", "non-array-argument", "x", "close over"),
        ("lax.cond(True, f, f, x, name)", "non-array-argument", "name", "close over"),
        ("jax.jit(lambda n: fixed(x, n))(1)", "unhashable-static", "option", "traced"),
    ],
)
def test_a_refused_argument(findings, call, kind, argument, fix):
    [found] = findings(f"""
        def f(x, option):
            return x
        fixed = jax.jit(f, static_argnums=1)
        def main():
            x, settings = jnp.ones(2), {{"depth": 2}}
            bound, name = partial(fixed, x), "mean"
            {call}
    """)
    assert (found.kind, found.argument, found.code) == (kind, argument, call)
    assert fix in found.fix


def test_explain_diagnoses_the_arguments_that_it_is_given_itself():
    def pick(record, columns):
        return record["a"]

    [text] = grader.explain(jax.jit(pick), {"a": 1.0, "s": "x"}, 1).findings
    [listed] = grader.explain(jax.jit(pick, static_argnums=1), {"a": 1.0}, [0]).findings
    assert (text.kind, text.argument, text.file) == ("non-array-argument", "record['s']", __file__)
    assert (listed.kind, listed.argument) == ("unhashable-static", "columns")


@pytest.mark.parametrize("use", ["seen[0] + 1", "np.asarray(seen[0])", "float(seen[0])"])
@pytest.mark.parametrize("kept", ["loss", "x"])
def test_a_leak_is_blamed_on_the_line_that_kept_the_tracer(findings, use, kept):
    [found] = findings(f"""
        seen = []
        @jax.jit
        def step(x):
            loss = x * 2
            seen.append({kept})
            return loss
        def main():
            step(1.0)
            {use}
    """)
    assert (found.kind, found.code) == ("leaked-tracer", f"seen.append({kept})")


@pytest.mark.parametrize(
    ("body", "error"),
    [
        ("x @ jnp.ones(3)", TypeError),
        ("1 / 0", ZeroDivisionError),
        ("x.shape[5]", IndexError),
        ("x[1.5:]", (IndexError, TypeError)),
        ("jnp.add(x, 'text')", TypeError),
        ("jnp.zeros(2.5)", TypeError),
        ("{}[[]]", TypeError),
    ],
)
def test_an_error_that_is_not_about_tracing_passes_through(findings, body, error):
    with pytest.raises(error):
        findings(f"def main():\n    jax.jit(lambda x: {body})(jnp.ones(4))")


def test_without_jaxs_internals_the_diagnosis_falls_back_on_the_source(monkeypatch):
    monkeypatch.setattr(jax_tracers, "ancestry", lambda tracer: None)
    [found] = grader.explain(jax.jit(lambda a, b: a[b > 0]), jnp.ones(2), jnp.ones(2)).findings
    assert (found.kind, found.argument) == ("boolean-mask", "b")


@pytest.mark.parametrize("size", ["x.shape[0]", "len(x)", "x.size", "x.ndim", "x[0].shape[0]"])
def test_the_source_never_blames_an_array_for_its_shape(findings, monkeypatch, size):
    monkeypatch.setattr(jax_tracers, "ancestry", lambda tracer: None)
    [found] = findings(f"""
        def f(x):
            width = jnp.maximum({size}, 1)
            return x.reshape(-1, width)
        def main():
            jax.jit(f)(jnp.ones((2, 2)))
    """)
    assert (found.kind, found.argument) == ("traced-shape", None)


def test_code_without_a_file_is_not_mistaken_for_a_leak():
    [found] = grader.explain(jax.grad(eval("lambda v: float(v) * v")), 2.0).findings
    assert found.kind == "concrete-value"

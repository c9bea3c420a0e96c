import sys

import jax
import jax.numpy as jnp
import pytest

import grader
from grader.tracing import compat, hooks, jax_equations, jax_settings, jax_tracers


def test_the_table_counts_calls_traces_and_compiles(capsys):
    @jax.jit
    def inner(x):
        return x + 1

    @jax.jit
    def outer(x):
        return inner(x) * inner(x)

    with grader.observe() as seen:
        for size in (2, 2, 2, 50):
            outer(jnp.ones(size))
    rows = {words[0]: words[1:4] for words in map(str.split, capsys.readouterr().out.splitlines())}
    assert (rows["outer"], rows["inner"]) == (["4", "2", "2"], ["4", "2", "0"])
    assert (seen.traces, seen.compiles) == (4, 2)


def test_a_function_jitted_before_says_when_its_earlier_signature_is_unknown():
    unseen, seen_cached = jax.jit(lambda x: x + 1), jax.jit(lambda y: y * 2)
    unseen(jnp.ones(2)), seen_cached(jnp.ones(2))
    with grader.observe(quiet=True) as first:
        unseen(jnp.ones(3))
    with grader.observe(quiet=True) as second:
        seen_cached(jnp.ones(2)), seen_cached(jnp.ones(3))
    assert (first.traces, second.traces) == (1, 1)
    assert "unknown" in repr(first)
    assert "y: f32[2] -> f32[3]" in repr(second)
    assert "unknown" not in repr(second)


def test_a_jitted_function_of_jaxs_own_is_counted():
    total = jax.jit(jnp.sum)
    with grader.observe(quiet=True) as seen:
        total(jnp.ones(1234)), total(jnp.ones(1234))
    assert (seen.traces, seen.compiles) == (1, 1)


def test_a_compile_budget_is_an_assertion():
    double = jax.jit(lambda x: x * 2)
    with grader.observe(max_compiles=1, quiet=True):
        double(jnp.ones(2)), double(jnp.zeros(2))
    with (
        pytest.raises(
            AssertionError, match=r"at most 1 compile, but saw 2(.|\n)*f32\[3\] -> f32\[4\]"
        ),
        grader.observe(max_compiles=1, quiet=True),
    ):
        double(jnp.ones(3)), double(jnp.ones(4))


def test_jax_is_left_as_it_was_found_even_after_an_error():
    from jax._src import pjit

    def state():
        return (
            jax.jit,
            pjit._infer_params,
            jax_settings.settings(),
            sys.gettrace(),
            sys.getprofile(),
        )

    before, cached = state(), jax.jit(lambda x: x + 1)
    with (
        pytest.raises(jax.errors.TracerBoolConversionError),
        grader.observe(quiet=True) as outer,
        grader.observe(quiet=True) as inner,
    ):
        cached(1.0)
        jax.jit(lambda x: x or 1)(1.0)
    assert state() == before
    assert [f.kind for f in outer.findings] == [f.kind for f in inner.findings] == ["python-branch"]
    table = repr(outer)
    cached(2.0), cached(jnp.ones(3))
    assert repr(outer) == table


def test_nan_checks_keep_working_on_cached_calls():
    logarithm = jax.jit(lambda x: jnp.log(x))
    jax.config.update("jax_debug_nans", True)
    try:
        with grader.observe(quiet=True), pytest.raises(FloatingPointError):
            logarithm(jnp.ones(2)), logarithm(jnp.ones(2)), logarithm(-jnp.ones(2))
    finally:
        jax.config.update("jax_debug_nans", False)


def test_donation_works_while_watched():
    step, state = jax.jit(lambda x: x + 1, donate_argnums=0), jnp.zeros(3)
    with grader.observe(quiet=True) as seen:
        for _ in range(3):
            state = step(state)
    assert (state.tolist(), seen.findings) == ([3, 3, 3], [])


def test_where_jax_cannot_be_hooked_compiles_are_still_counted(monkeypatch):
    monkeypatch.setattr(hooks, "hook_slow_calls", lambda hook: hook.has_moved)
    monkeypatch.setattr(hooks, "hook_cached_calls", lambda hook: hook.has_moved)
    with grader.observe(quiet=True) as seen:
        jax.jit(lambda x: x + 1)(1.0)
    assert seen.compiles == 1
    assert "cannot be watched in full" in repr(seen)
    assert "failed while hooking into jit (AttributeError" in seen.not_checked[0].why


def test_a_compile_is_counted_when_lowering_makes_jitted_calls_of_its_own():
    positions = jax.jit(lambda mask: jnp.nonzero(mask, size=2))
    with grader.observe(quiet=True) as seen:
        positions(jnp.ones(7, bool))
    assert seen.compiles == 1


def test_the_table_counts_the_changes_and_retraces_that_it_leaves_out():
    total = jax.jit(lambda leaves: leaves[0])
    with grader.observe(quiet=True) as seen:
        for size in range(1, 8):
            total.trace([jax.ShapeDtypeStruct((size,), "float32")] * 5)
    assert "leaves[2]: f32[1] -> f32[2]; and 2 more\n" in repr(seen)
    assert "\n  and 3 more\n" in repr(seen)


def test_each_jit_under_an_unjitted_grad_is_counted_for_its_backward_pass_too():
    @jax.jit
    def squash(x):
        return jnp.tanh(x)

    @jax.jit
    def energy(x):
        return jnp.sin(x * x).sum()

    gradient = jax.grad(lambda x: 3 * energy(squash(x)))
    with grader.observe(quiet=True) as seen:
        gradient(jnp.ones(3))
        gradient(jnp.zeros(3))
    assert [history.compiles for history in seen.watcher.histories.values()] == [2, 2]
    assert not seen.findings


def test_a_reader_that_this_jax_breaks_is_reported_by_observe_and_show(monkeypatch):
    @compat.reads_internals
    def a_moved_internal(*arguments):
        raise AttributeError("trace_ctx")

    def halve(x):
        return x / 2

    monkeypatch.setattr(jax_tracers, "open_recording", a_moved_internal)
    monkeypatch.setattr(jax_equations, "traced_program", a_moved_internal)
    with grader.observe(quiet=True) as seen:
        jax.jit(halve)(jnp.ones(3))
    shown = grader.show(halve, jnp.ones(3))
    for gaps in (seen.not_checked, shown.not_checked):
        assert any("`a_moved_internal`" in gap.why and "trace_ctx" in gap.why for gap in gaps)
    assert "Not checked" in repr(shown)

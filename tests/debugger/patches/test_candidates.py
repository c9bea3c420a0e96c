"""What each patcher writes. Whether a patch is offered is decided by running it."""

import textwrap

import pytest

from grader.debugger.patches.candidates import candidates

# For each: a program, and text that one of its candidates must hold.
CASES = {
    "if and else": ("""
        @jax.jit
        def f(x):
            if x > 0:  # Only gains.
                y = x
            else:
                y = -x
            return y
    """, "    # Only gains.\n    y = jnp.where(x > 0, x, -x)\n    return y"),
    "early returns": ("""
        @jax.jit
        def f(x):
            if 0 < x < 1:
                return x
            elif not x > 5:
                return 1.0
            return 2.0
    """, "return jnp.where((0 < x) & (x < 1), x, jnp.where(jnp.logical_not(x > 5), 1.0, 2.0))"),
    "a while loop": ("""
        @jax.jit
        def f(x):
            while x < 9:
                x = x * 2
            return x
    """, "x = jax.lax.while_loop(keep_going, one_pass, x)"),
    "max": ("f = jax.jit(lambda x: max(x, 1.0))", "jnp.where(1.0 > x, 1.0, x)"),
    "static": ("""
        @jax.jit
        def f(x, n=None):
            return jnp.ones(n) * x
        f = partial(f, n=3)
    """, '@functools.partial(jax.jit, static_argnames="n")'),
    "static, off by one": ("""
        @partial(jax.jit, static_argnums=0)
        def g(scale, mode, x):
            return x * scale if mode == "up" else x
        f = partial(g, 2, "up")
    """, '@partial(jax.jit, static_argnames="mode")'),
    "traced": ("""
        @partial(jax.jit, static_argnames="rate")
        def g(x, rate):
            return x * rate
        f = lambda x: [g(x, rate) for rate in (0.1, 0.2, 0.3, 0.4)]
    """, "@jax.jit\ndef g"),
    "assignments": ("""
        def f(x):
            y = jnp.zeros(3)
            y[0] = x
            y[1] += 2
            return y
    """, "y = y.at[0].set(x)\n    y = y.at[1].set(y[1] + 2)"),
    "numpy": ("f = jax.jit(lambda x: np.sin(x) * np.pi)", "jnp.sin(x) * np.pi"),
    "a mask": ("""
        @jax.jit
        def f(x):
            v = x * jnp.ones(3)
            return v[v > v.mean()].max()
    """, "jnp.max(v, where=v > v.mean(), initial=-jnp.inf)"),
    "a captured global": ("""
        RATE = 1.0
        @jax.jit
        def g(x):
            return x * RATE
        def f(x):
            global RATE
            g(x)
            RATE = 2.0
            return g(x)
    """, "def g(x, *, RATE):"),
    "a jit in a loop": ("""
        def f(x):
            for rate in (1.0, 2.0, 3.0):
                step = jax.jit(lambda x: x * rate)
                x = step(x)
            return x
    """, "x = step(x, rate=rate)"),
}  # fmt: skip


@pytest.fixture
def patched(findings, tmp_path):
    def patched(source):
        (found,) = findings(textwrap.dedent(source) + "\nmain = lambda: f(jnp.float32(2))\n")
        return candidates((tmp_path / "program.py").read_text(), found)

    return patched


@pytest.mark.parametrize("name", CASES)
def test_a_candidate_is_written_and_runs(name, patched):
    source, wanted = CASES[name]
    (text, *_) = (each.text for each in patched(source) if wanted in each.text)
    exec(compile(text, "patched", "exec"), names := {})
    assert names["main"]() is not None


@pytest.mark.parametrize(
    "body",
    [
        "if x > 0:\n        print(x)\n    return x",
        "y = 1\n    if x > 0:\n        x = -x\n        y = x\n    return y",
        "x = x * jnp.ones(2)\n    x[0] = 1",
    ],
    ids=["an effect", "one step reads another", "a change that only a caller would see"],
)
def test_what_a_patch_would_change_the_meaning_of_gets_none(body, patched):
    assert patched(f"@jax.jit\ndef f(x):\n    {body}\n") == []


@pytest.mark.parametrize(
    ("body", "condition"),
    [
        ("y = jnp.sqrt(x)\n    return y if x > 0 else 0.0", "`y` has a finite derivative"),
        (
            "u = jnp.zeros(2)\n    w = u\n    u[0] = x\n    return u + w",
            "nothing else refers to `u`",
        ),
        ("u = jnp.zeros(2)\n    u[x.astype(int) - 2] = x\n    return u", "always in range"),
        ("y = np.sin(x)\n    print(y)\n    return y", "`print(y)` may happen only while tracing"),
        ("return random.random() if x > 0 else x", "`random.random` does nothing but compute"),
        ("return x * jnp.ones(2) if x > 0 else x", "broadcast"),
    ],
)
def test_what_the_code_does_not_show_is_left_to_review(body, condition, patched):
    assert condition in patched(f"@jax.jit\ndef f(x):\n    {body}\n")[0].condition


@pytest.mark.parametrize(("scale", "is_safe"), [("2.0", True), ("SCALES[0]", False)])
def test_a_jit_is_hoisted_safely_only_if_what_it_reads_is_fixed(scale, is_safe, patched):
    (candidate,) = patched(f"""
        SCALES = [2.0]
        def f(x):
            for _ in range(3):
                x = jax.jit(lambda v: v * {scale})(x)
            return x
    """)
    assert (candidate.condition is None) == is_safe

import jax
import jax.numpy as jnp
import pytest

from grader.tracing.dataflow import origin_of_result
from grader.tracing.jit_recorder import OWN_JIT_SCOPE

WRITES = {
    "swap": lambda ref, x: jax.ref.set(ref, ..., x),
    "addupdate": lambda ref, x: jax.ref.addupdate(ref, ..., x),
}


def origin(write, scope):
    def through_a_ref(x):
        with jax.named_scope(scope):
            ref = jax.new_ref(jnp.zeros(3))
            write(ref, x)
            return ref[...]

    return origin_of_result(jax.make_jaxpr(through_a_ref)(jnp.ones(3)))


@pytest.mark.parametrize("name", WRITES)
def test_data_is_followed_into_a_ref_and_out_again(name):
    inside, outside = origin(WRITES[name], OWN_JIT_SCOPE), origin(WRITES[name], "elsewhere")
    assert (inside.has_data, inside.jit_worked, inside.outside) == (True, True, None)
    assert (outside.has_data, outside.jit_worked, outside.outside.name) == (True, False, name)


def test_a_ref_that_the_data_never_reaches_carries_none():
    assert not origin(lambda ref, x: WRITES["swap"](ref, jnp.ones(3)), OWN_JIT_SCOPE).has_data

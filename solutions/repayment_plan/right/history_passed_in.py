import jax
import jax.numpy as jnp
from jax import lax


@jax.jit
def _plan(debt, payment, blank):
    def pay(state):
        owed = jnp.clip(state["owed"] + state["owed"] // 1000 - payment, min=0)
        history = jnp.where(jnp.arange(len(blank)) == state["month"], owed, state["history"])
        return {"owed": owed, "month": state["month"] + 1, "history": history}

    end = lax.while_loop(lambda s: s["owed"] > 0, pay, {"owed": debt, "month": 0, "history": blank})
    return end["month"], end["history"]


def repayment_plan(debt, payment, *, shown):
    return _plan(debt, payment, jnp.zeros(shown, int))

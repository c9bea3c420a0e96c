from types import ModuleType
from typing import Any
from unittest import mock

import jax


def donates_state(answer: ModuleType, force: Any, state: dict[str, Any]) -> dict[str, bool]:
    # Results of a computation, as in a real loop: memory shared with NumPy cannot be donated.
    arrays = {name: array * 1 for name, array in {"force": force, **state}.items()}
    own_state = {name: arrays[name] for name in state}
    # With `.delete()` out of action, only a donation can delete an array.
    with mock.patch.object(type(arrays["force"]), "delete") as delete:
        jax.block_until_ready(answer.advance_particles(arrays["force"], own_state))
    return {name: array.is_deleted() for name, array in arrays.items()} | {"by hand": delete.called}

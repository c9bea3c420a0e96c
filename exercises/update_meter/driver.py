from collections.abc import Mapping
from types import ModuleType
from typing import Any


def call(answer: ModuleType, batches: list[Any]) -> Any:
    state = answer.start_meter(batches[0].shape[1])
    for batch in batches:
        state = answer.update_meter(state, batch)
    if not isinstance(state, Mapping):
        return state
    return {name: state[name] for name in ("count", "total", "peak") if name in state}

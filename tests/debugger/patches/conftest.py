from tests.debugger.conftest import findings, load  # noqa: F401

"""Draw cases, ask the runner, compare with the oracle and apply rules."""

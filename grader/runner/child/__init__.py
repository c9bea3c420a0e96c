"""The side of the runner that shares a process with an answer. It never sees expected values."""

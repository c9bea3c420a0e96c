"""What one answer may use."""

TIMEOUT_SECONDS = 30.0
MEMORY_BYTES = 2 * 2**30
# Accelerator drivers keep far more resident than the answer itself does.
ACCELERATOR_MEMORY_BYTES = 16 * 2**30
OUT_OF_MEMORY_EXIT = 86  # a worker's exit code when it has no memory left to reply with
FILE_BYTES = 64 * 2**20  # in the sandbox
PRINTED_CHARACTERS = 4000
STARTUP_SECONDS = 180.0
STACK_SECONDS = 5.0  # for a worker that has run out of time to say where it is
# In a worker's scratch folder: where it writes its stack when it hangs or crashes.
STACK_FILE = "stack.txt"


def longest_wait(timeout: float) -> float:
    """Waiting for a core is not counted against `timeout`, but it cannot go on for ever."""
    return 10 * timeout + 60

"""Put a forked worker in the sandbox. Linux only."""

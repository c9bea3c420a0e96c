"""What lessons and exercises there are, read without importing JAX."""

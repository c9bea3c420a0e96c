"""Observe JAX. Everything here returns data and knows nothing of the course."""

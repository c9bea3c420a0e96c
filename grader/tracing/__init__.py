"""Observe JAX. Everything here returns data and knows nothing of the course.

Start at `signature.py`, which describes a call's cache key. What is private to JAX is read only in
`compat.py` and the `jax_*.py` modules, and changed only in `hooks.py` and `warming.py`.
"""

"""The JAX tracing course: its grader, and instruments for looking inside a trace."""

"""Each rule is a probe in the worker and a verdict here."""

"""Render results, diagnoses and traces as terminal text, HTML or JSON."""

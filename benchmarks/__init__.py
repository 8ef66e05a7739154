"""Timings. Run `python -m benchmarks` from the project's root, with nothing else running."""

"""Benchmarks. Run each as a module: `python -m bench.NAME`."""

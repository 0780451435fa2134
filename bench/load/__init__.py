"""Load benchmarks: real matches over real WebSockets on loopback. Run `python -m bench.load`."""

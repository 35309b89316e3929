"""Benchmarks, one module each. A module offers `run(peers)`, which yields figures."""

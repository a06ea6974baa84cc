"""Every speed figure of docs/measurements.md: `python -m benchmarks [NAME...]`."""

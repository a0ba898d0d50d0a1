"""Long checks and measurements, outside `make test`. Run each as `python -m benchmarks.NAME [RULES...]`."""

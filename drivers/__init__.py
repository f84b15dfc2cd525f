"""Using the product from outside, as tests, benchmarks and scripts all do."""

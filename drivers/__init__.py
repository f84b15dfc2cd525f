"""Tools that drive the product from outside, shared by the tests, benchmarks and scripts."""

"""The line-based client."""

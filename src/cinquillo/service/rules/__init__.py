"""Explaining house rules, and sending them as a link."""

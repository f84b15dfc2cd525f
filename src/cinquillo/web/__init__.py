"""The server: routes, guards and the page."""

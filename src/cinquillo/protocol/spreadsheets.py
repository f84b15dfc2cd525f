"""Making text that people typed safe to put in a CSV file."""


def inert(text: str) -> str:
    """Put an apostrophe before text that starts like a formula, so that a spreadsheet does not run it."""
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text

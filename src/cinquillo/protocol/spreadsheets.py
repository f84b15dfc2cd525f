"""People's words in a CSV file."""


def inert(text: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text

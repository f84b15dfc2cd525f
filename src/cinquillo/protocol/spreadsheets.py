"""Making text that people typed safe to put in a CSV file."""

import re

# Where the comma is the decimal sign, Excel splits a CSV file at semicolons. The quotation marks then fall
# inside a cell and protect nothing, so a formula can also start after a separator or a line break.
_BEFORE_FORMULA = re.compile(r'(?:^|(?<=[;\t\r\n]))(?=[\s"]*[=+\-@＝＋－＠])')


def inert(text: str) -> str:
    """Put an apostrophe wherever a spreadsheet might see a formula begin, so that it does not run one."""
    return _BEFORE_FORMULA.sub("'", text)

"""The room, where strangers are seated together. Only `cinquillo serve --room` offers its calls."""

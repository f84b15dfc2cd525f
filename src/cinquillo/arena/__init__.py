"""Bot against bot, with statistics. Private: `cinquillo arena` is the public way in."""

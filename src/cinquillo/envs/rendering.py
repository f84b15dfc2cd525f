"""Rendering as text, which Gymnasium and PettingZoo ask for in the same way."""

from cinquillo.envs.extras import needs_extra
from cinquillo.envs.observation import as_text
from cinquillo.game.view import View

with needs_extra("rl"):
    from gymnasium import logger

RENDER_MODES = ("ansi", "human")


def check_render_mode(mode: object) -> None:
    if mode not in (None, *RENDER_MODES):
        raise ValueError(f"render_mode must be 'ansi', 'human' or None, not {mode!r}")


def render_view(view: View, mode: str | None) -> str | None:
    """Returns the view's text in the mode "ansi", and prints it in the mode "human"."""
    if mode == "ansi":
        return as_text(view)
    if mode == "human":
        print(as_text(view), end="\n\n")
    else:
        logger.warn('To render, make the environment with render_mode="ansi" or "human".')
    return None

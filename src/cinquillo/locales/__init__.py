"""One catalogue of texts per language, for the page and the terminal alike."""

from cinquillo.locales.catalogue import LANGUAGES, Catalogue, system_language

__all__ = ["LANGUAGES", "Catalogue", "system_language"]

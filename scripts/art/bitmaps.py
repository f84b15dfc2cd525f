"""Renders the covers as PNG files, with Chromium: `python -m scripts.art.bitmaps`."""

import struct
import zlib
from pathlib import Path

import numpy as np
from playwright.sync_api import sync_playwright

from drivers.pages import launch

from .covers import BITMAPS, stamp

FOLDER = Path(__file__).resolve().parents[2] / "src/cinquillo/page/icons"
_RENDER = """async ([svg, width, height]) => {
  const image = new Image(width, height);
  image.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  await image.decode();
  const canvas = new OffscreenCanvas(width, height).getContext("2d");
  canvas.drawImage(image, 0, 0, width, height);
  return canvas.getImageData(0, 0, width, height).data.join();
}"""


def _palette(colours: np.ndarray, counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Reduces the colours to a palette of 256, and returns it with each colour's index in it.

    Each entry is chosen greedily: it is the colour with the most error so far, weighted by its pixel count.
    """
    chosen, nearest, error = [], np.zeros(len(colours), np.uint8), np.full(len(colours), 1e9)
    for index in range(256):
        chosen.append(colours[np.argmax(error * counts)])
        distance = ((colours.astype(int) - chosen[-1]) ** 2).sum(axis=1)
        nearest[distance < error] = index
        error = np.minimum(error, distance)
    return np.array(chosen), nearest


def png(pixels: np.ndarray, width: int, height: int, text: bytes) -> bytes:
    """Encodes a PNG with a palette, which Chromium cannot write. Flat drawings shrink to a third."""
    colours, places, counts = np.unique(pixels.view(np.uint32), return_inverse=True, return_counts=True)
    palette, nearest = _palette(colours.view(np.uint8).reshape(-1, 4), counts)
    rows = b"".join(b"\0" + row.tobytes() for row in nearest[places].reshape(height, width))
    chunks = [
        b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 3, 0, 0, 0),
        b"tEXt" + text,
        b"PLTE" + palette[:, :3].tobytes(),
        b"tRNS" + palette[:, 3].tobytes() if palette[:, 3].min() < 255 else b"",
        b"IDAT" + zlib.compress(rows, 9),
        b"IEND",
    ]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in filter(None, chunks)
    )


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    with sync_playwright() as playwright:
        page = launch(playwright).new_page()
        for name, (svg, width, height) in BITMAPS.items():
            pixels = np.array(page.evaluate(_RENDER, [svg, width, height]).split(","), np.uint8)
            (FOLDER / name).write_bytes(png(pixels, width, height, stamp(svg)))


if __name__ == "__main__":
    main()

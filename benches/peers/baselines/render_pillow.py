"""Draws the display list with Pillow. Arguments: display list, font file, output folder.

Pillow does not smooth the edges of shapes, so each shape is drawn as a mask at twice the size,
halved and pasted. Pillow has no glyph cache, so the masks of labels are kept.
"""

import functools
import io
import json
import math
import os
import pathlib
import statistics
import sys
import time
from collections.abc import Callable

from PIL import Image, ImageColor, ImageDraw, ImageFont

LIST, FONT, OUT = sys.argv[1:]
SIDE = int(os.environ["PEERS_SIDE"])
K = 2

Colour = tuple[int, ...]


def colour(text: str) -> Colour | None:
    return None if text == "-" else ImageColor.getrgb(text)


OPS = [
    (
        r[0],
        r[1],
        colour(r[2]),
        colour(r[3]),
        float(r[4]),
        [float(v) for v in r[5].split()],
        r[6],
    )
    for r in (
        row.split("\t") for row in pathlib.Path(LIST).read_text("utf-8").splitlines()
    )
]


@functools.cache
def font(size: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FONT, size)


@functools.cache
def label(text: str, size: float) -> tuple[Image.Image, int, int]:
    left, top, right, bottom = map(int, font(size).getbbox(text, anchor="ms"))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text(
        (-left, -top), text, fill=255, font=font(size), anchor="ms"
    )
    return mask, left, top


def paint(
    image: Image.Image, op: str, n: list[float], rgba: Colour, width: float = 0
) -> None:
    """Fills the shape, or strokes it when given a width."""
    xs, ys = n[0 : 2 if op == "circle" else None : 2], n[1::2]
    reach = width / 2 + 1 + (n[2] if op == "circle" else 0)
    left, top = math.floor(min(xs) - reach), math.floor(min(ys) - reach)
    size = math.ceil(max(xs) + reach) - left, math.ceil(max(ys) + reach) - top
    mask = Image.new("L", (size[0] * K, size[1] * K))
    d, alpha, pen = ImageDraw.Draw(mask), rgba[3], round(width * K)
    # Pillow's coordinates name pixel centres.
    points = [((x - left) * K - 0.5, (y - top) * K - 0.5) for x, y in zip(xs, ys)]
    if op == "circle":
        d.circle(
            points[0],
            n[2] * K + pen / 2,
            fill=None if pen else alpha,
            outline=alpha,
            width=pen,
        )
    elif not pen:
        d.polygon(points, fill=alpha)
    elif op == "poly":
        d.line(points + points[:1], fill=alpha, width=pen)
    else:
        d.line(points, fill=alpha, width=pen, joint="curve")
        for end in (points[0], points[-1]):
            d.circle(end, (pen - 1) / 2, fill=alpha)
    image.paste(rgba[:3], (left, top), mask.reduce(K))


def draw(layers: set[str], backdrop: Image.Image | None = None) -> Image.Image:
    image = backdrop.copy() if backdrop else Image.new("RGB", (SIDE, SIDE))
    direct = ImageDraw.Draw(image, "RGBA")
    for layer, op, fill, stroke, width, n, text in OPS:
        if layer not in layers:
            continue
        if op == "text" and fill:
            mask, left, top = label(text, n[2])
            image.paste(fill[:3], (round(n[0]) + left, round(n[1]) + top), mask)
            continue
        if (
            fill and len(n) == 8 and len(set(n[::2])) == len(set(n[1::2])) == 2
        ):  # An upright rectangle.
            direct.rectangle((n[0], n[1], n[4] - 1, n[5] - 1), fill=fill)
        elif fill:
            paint(image, op, n, fill)
        if stroke:
            paint(image, op, n, stroke, width)
    return image


def png(image: Image.Image, compress_level: int = -1) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, "PNG", compress_level=compress_level)
    return buffer.getvalue()


def cpu_ms(work: Callable[[], object]) -> float:
    """Median of 15 after 5 to warm up."""
    samples = []
    for _ in range(20):
        start = time.process_time()
        work()
        samples.append((time.process_time() - start) * 1000)
    return round(statistics.median(samples[5:]), 1)


cached = functools.partial(draw, {"pieces"}, draw({"terrain"}))
palette = cached().quantize(
    64, Image.Quantize.MEDIANCUT
)  # Chosen once, like the terrain.


def indexed() -> Image.Image:
    return cached().quantize(palette=palette, dither=Image.Dither.NONE)


FRAMES: dict[str, Callable[[], bytes]] = {
    "default": lambda: png(cached()),
    "fast": lambda: png(indexed(), compress_level=2),
    "small": lambda: png(indexed(), compress_level=6),
}
result = {
    "draw_cpu_ms": {
        "cold": cpu_ms(lambda: draw({"terrain", "pieces"})),
        "cached": cpu_ms(cached),
    }
}
for name, frame in FRAMES.items():
    result[name] = {
        "cpu_ms": cpu_ms(frame),
        "bytes": pathlib.Path(OUT, f"pillow-{name}.png").write_bytes(frame()),
    }
print(json.dumps(result, separators=(",", ":")))

"""Makes the strokes-*.chr files from Debian's hershey-fonts-data and from small.txt.

Every character is fitted into the box that tests/reference/fonts gives for it. Where Borland used
the same Hershey strokes, the box has their size, so they only move and land on Borland's pixels.
"""

import csv
import struct
import unicodedata
from pathlib import Path
from typing import NamedTuple

Point = tuple[float, float]
Shape = list[list[Point]]

HERE = Path(__file__).parent
MEASURED = HERE / "../../../tests/reference/fonts"
NAMES = "triplex small sans gothic script simple triplex-script complex euro bold".split()
# The fonts that Borland did not take from Hershey get the nearest in look.
STAND_INS = {"euro": "futural", "bold": "futuram"}

# In the notation of small.txt.
ACCENTS = {
    "\u0301": "0011",
    "\u0300": "0110",
    "\u0302": "001120",
    "\u0303": "00112031",
    "\u0308": "0001 2021",
    "\u030a": "0110211201",
    "\u0327": "121100",
    "\u0328": "120110",
    "\u030c": "011021",
    "\u0306": "01102031",
    "\u0307": "0010110100",
    "\u030b": "0011 2031",
}
DRAWN = {"⌂": "000224424000", "⌐": "000242", "¬": "024240"}
SIDE_BY_SIDE = {"æ": "ae", "Æ": "AE", "₧": "Pt", "«": "<<", "»": ">>", "½": "1/2", "¼": "1/4"}
OVERLAID = {"¢": "c|", "£": "L-", "¥": "Y=", "ƒ": "f", "ª": "a", "º": "o"}
UPSIDE_DOWN = {"¿": "?", "¡": "!"}


class Box(NamedTuple):
    left: float
    right: float
    low: float
    high: float


def box_of(shape: Shape) -> Box:
    xs, ys = zip(*(point for stroke in shape for point in stroke))
    return Box(min(xs), max(xs), min(ys), max(ys))


def fit(shape: Shape, box: Box) -> Shape:
    def spread(value: float, low: float, high: float, new_low: float, new_high: float) -> float:
        share = (value - low) / (high - low) if high > low else 0.5
        return new_low + share * (new_high - new_low)

    old = box_of(shape)
    return [
        [(spread(x, *old[:2], *box[:2]), spread(y, *old[2:], *box[2:])) for x, y in stroke]
        for stroke in shape
    ]


def parse_digits(strokes: str) -> Shape:
    return [[(int(x), int(y)) for x, y in zip(run[::2], run[1::2])] for run in strokes.split()]


def read_small() -> dict[str, Shape]:
    lines = (HERE / "small.txt").read_text().splitlines()[2:]
    return {line[0]: parse_digits(line[2:]) for line in lines}


def read_hershey(name: str) -> dict[str, Shape]:
    """A line is a character, from the space on. Letters are coordinates, and ' R' lifts the pen."""
    shapes: dict[str, Shape] = {}
    lines = Path(f"/usr/share/hershey-fonts/{name}.jhf").read_text().splitlines()
    for code, line in zip(range(32, 127), lines):
        shapes[chr(code)] = [
            [(ord(x), -ord(y)) for x, y in zip(run[::2], run[1::2])] for run in line[10:].split(" R")
        ]
    return shapes


def accented(letter: Shape, letter_box: Box, accent: str, box: Box) -> Shape:
    mark, width = parse_digits(ACCENTS[accent]), box.right - box.left
    middle, reach = box.left + width / 2, max(1, width / 5)
    # A tilde needs room, and over a bare stem only the accent can reach the box's sides.
    is_stem = letter_box.right - letter_box.left < width / 2
    if accent == "\u0303" or is_stem:
        reach = width / 2
    if accent == "\u0327":
        below = Box(middle - reach, middle, box.low, 0)
        return fit(letter, box._replace(low=0)) + fit(mark, below)
    top = min(letter_box.high, box.high - max(2, box.high // 6))
    low = top + max(1, (box.high - top) / 3)
    if accent == "\u0308":
        low = box.high - box.high // 12
    above = Box(middle - reach, middle + reach, low, box.high)
    half = (letter_box.right - letter_box.left if is_stem else width) / 2
    return fit(letter, Box(middle - half, middle + half, box.low, top)) + fit(mark, above)


def shape_of(char: str, shapes: dict[str, Shape], boxes: dict[str, Box]) -> Shape:
    box = boxes[char]
    if char in shapes:
        left, right, low, high = box_of(shapes[char])
        if left == right and box.left < box.right or low == high and box.low < box.high:
            # A single stroke cannot fill a box, so it becomes the box's outline.
            return fit(parse_digits("0001111000"), box)
        return fit(shapes[char], box)
    if char in DRAWN:
        return fit(parse_digits(DRAWN[char]), box)
    if char in UPSIDE_DOWN:
        return fit([[(-x, -y) for x, y in run] for run in shapes[UPSIDE_DOWN[char]]], box)
    if char in OVERLAID:
        return [run for part in OVERLAID[char] for run in fit(shapes[part], box)]
    if parts := SIDE_BY_SIDE.get(char):
        cells = [fit(shapes[part], Box(i, i + 0.9, 0, 1)) for i, part in enumerate(parts)]
        return fit([run for cell in cells for run in cell], box)
    letter, accent = unicodedata.normalize("NFD", char)
    shape, letter_box = fit(shapes[letter], boxes[letter]), boxes[letter]
    if letter == "i":
        # The accent takes the place of the dot.
        letter_box = letter_box._replace(high=boxes["x"].high)
        shape = [run for run in shape if min(y for _, y in run) < letter_box.high]
    return accented(shape, letter_box, accent, box)


def encode(shape: Shape, advance: int) -> bytes:
    """Two bytes a point, x and y. Their top bits say: 1 and 0 move, 1 and 1 draw, 0 and 0 end."""
    data = bytearray()
    for stroke in [*shape, [(min(advance, 63), 0)]]:
        for index, (x, y) in enumerate(stroke):
            data += bytes([0x80 | round(x) & 0x7F, (0x80 if index else 0) | round(min(y, 63)) & 0x7F])
    return bytes(data) + b"\0\0"


def chr_file(name: str, top: int, bottom: int, advances: list[int], glyphs: list[bytes]) -> bytes:
    count = len(glyphs)
    offsets = [sum(map(len, glyphs[:index])) for index in range(count)]
    metrics = struct.pack("<cHxBHxbbb5x", b"+", count, 32, 16 + 3 * count, top, 0, bottom)
    body = metrics + struct.pack(f"<{count}H", *offsets) + bytes(advances) + b"".join(glyphs)
    title = f"PK\b\bretrobgi {name}: see LICENSES.md\r\n\0\x1a".encode()
    header = title + struct.pack("<H4sHHH", 128, name[:4].upper().encode(), len(body), 1, 1)
    return header.ljust(128, b"\0") + body


def read_table(name: str) -> list[dict[str, str]]:
    return list(csv.DictReader((MEASURED / name).read_text().splitlines(), delimiter="\t"))


class Measured(NamedTuple):
    """A font with the characters of code page 437 up to 175."""

    name: str
    top: int
    bottom: int
    shapes: dict[str, Shape]
    boxes: dict[str, Box]
    advances: dict[str, int]


def read_font(name: str, font: dict[str, str]) -> Measured:
    rows = {
        bytes([int(row["code"])]).decode("cp437").replace("\x7f", "⌂"): row
        for row in read_table("glyphs.tsv")
        if row["font"] == font["font"]
    }
    boxes = {
        char: Box(*(int(row[side]) for side in Box._fields))
        for char, row in rows.items()
        if row["left"] != "-"
    }
    shapes = read_small() if name == "small" else read_hershey(STAND_INS.get(name, font["hershey"]))
    advances = {char: int(row["advance"]) for char, row in rows.items()}
    return Measured(name, int(font["top"]), int(font["bottom"]), shapes, boxes, advances)


def write_font(file: str, font: Measured, glyphs: list[tuple[Shape, int]]) -> None:
    advances = [advance for _, advance in glyphs]
    encoded = [encode(shape, advance) for shape, advance in glyphs]
    (HERE / file).write_bytes(chr_file(font.name, font.top, font.bottom, advances, encoded))


def main() -> None:
    for name, row in zip(NAMES, read_table("fonts.tsv")):
        font = read_font(name, row)
        glyphs = [
            (shape_of(char, font.shapes, font.boxes) if char in font.boxes else [], advance)
            for char, advance in font.advances.items()
        ]
        write_font(f"strokes-{name}.chr", font, glyphs)


if __name__ == "__main__":
    main()

"""Makes strokes-more.txt and the strokes-*-more.chr files: the letters that Borland's fonts were
not measured for. Latin ones are made from each font's own, and Cyrillic ones are Hershey's.
"""

import unicodedata

from make_strokes import ACCENTS, HERE, NAMES, Box, Measured, Shape
from make_strokes import box_of, fit, parse_digits, read_font, read_hershey, read_table, write_font

Glyph = tuple[Shape, int]

# In the notation of small.txt, and in the box of the letter beside them.
DRAWN = {
    "ß": ("B", "000718384746352544413020"),
    "þ": ("p", "0900 063645433202"),
    "Þ": ("P", "0802 073746443303"),
    "Є": ("C", "4738180703123243 0535"),
    "є": ("c", "4738180703123243 0535"),
}
# A letter, and a line across it as shares of its box: from x and y, to x and y.
CROSSED = {
    "Ł": ("L", (0, 0.35, 0.6, 0.65)),
    "ł": ("l", (-0.2, 0.35, 1.2, 0.65)),
    "Ø": ("O", (0, 0, 1, 1)),
    "ø": ("o", (0, 0, 1, 1)),
    "Đ": ("D", (0, 0.5, 0.5, 0.5)),
    "Ð": ("D", (0, 0.5, 0.5, 0.5)),
    "đ": ("d", (0.5, 0.85, 1.1, 0.85)),
    "ð": ("d", (0.5, 0.7, 1.1, 0.95)),
}
SAME_SHAPE = {"І": "I", "і": "i"}
HANGING = "\u0327\u0328"


def more_letters() -> list[str]:
    pages = "".join(bytes(range(128, 256)).decode(f"cp{page}") for page in (850, 852, 866))
    letters = {char for char in pages if unicodedata.category(char) in ("Lu", "Ll")}
    return sorted(letters - set(bytes(range(176)).decode("cp437")) - {"µ"})


def read_cyrillic() -> dict[str, Shape]:
    """One of Hershey's files has the alphabet in order up to Щ, and another has the rest."""
    ordered, scattered = read_hershey("cyrilc_1"), read_hershey("cyrillic")
    shapes = {chr(ord("А") + i): ordered[chr(ord("A") + i)] for i in range(26)}
    shapes |= {chr(ord("а") + i): ordered[chr(ord("a") + i)] for i in range(26)}
    shapes |= {char: scattered[place] for char, place in zip("ЪЫЬЭЮЯъыьюя", "]$_CU^|&~u}")}
    return shapes | {"э": fit(shapes["Э"], box_of(shapes["с"]))}


def cyrillic_glyph(char: str, font: Measured) -> Glyph:
    """It is scaled as the font's own H or x is, beside the Cyrillic letter of that shape."""
    shapes = font.shapes if font.name == "small" else CYRILLIC
    latin, model = ("H", "H") if char.isupper() else ("x", "x")
    if font.name != "small":
        model = "Н" if char.isupper() else "х"
    elif char not in shapes:
        # A small letter that has no shape of its own is a small capital.
        char, model = char.upper(), "H"

    ours, theirs, box = font.boxes[latin], box_of(shapes[model]), box_of(shapes[char])
    up = ours.high / (theirs.high - theirs.low)
    across = 1 if font.name == "small" else up
    width = (box.right - box.left) * across
    target = Box(0, width, (box.low - theirs.low) * up, (box.high - theirs.low) * up)
    return fit(shapes[char], target), round(width + max(2, ours.high / 6))


def latin_glyph(char: str, font: Measured) -> Glyph:
    return fit(font.shapes[char], font.boxes[char]), font.advances[char]


def with_accent(shape: Shape, accent: str, font: Measured) -> Shape:
    box = box_of(shape)
    size = max(1, font.boxes["H"].high / 6)
    middle = box.right - size if accent == "\u0328" else (box.left + box.right) / 2
    reach = size / 4 if accent == "\u0307" else size
    if accent in HANGING:
        low, high = -size - 1, 0.0
    else:
        low = box.high + max(1, size / 2)
        high = low + (size / 2 if accent in "\u0307\u0308" else size)
    return shape + fit(parse_digits(ACCENTS[accent]), Box(middle - reach, middle + reach, low, high))


def glyph_of(char: str, font: Measured) -> Glyph:
    char = SAME_SHAPE.get(char, char)
    if char.isascii():
        return latin_glyph(char, font)
    if char in DRAWN:
        model, strokes = DRAWN[char]
        return fit(parse_digits(strokes), font.boxes[model]), font.advances[model]
    if char in CROSSED:
        model, (x1, y1, x2, y2) = CROSSED[char]
        shape, advance = latin_glyph(model, font)
        left, right, low, high = font.boxes[model]
        width = max(right - left, high / 4)
        start = (left + right - width) / 2
        ends = [(start + x * width, low + y * (high - low)) for x, y in [(x1, y1), (x2, y2)]]
        return [*shape, ends], advance
    if char == "ı":
        shape, advance = latin_glyph("i", font)
        return [run for run in shape if min(y for _, y in run) < font.boxes["x"].high], advance

    letter, *accents = unicodedata.normalize("NFD", char)
    if not accents:
        return cyrillic_glyph(char, font)
    shape, advance = glyph_of("ı" if letter in "iі" else letter, font)
    return with_accent(shape, accents[0], font), advance


CYRILLIC = read_cyrillic()


def main() -> None:
    letters = more_letters()
    (HERE / "strokes-more.txt").write_text("".join(letters))
    for name, row in zip(NAMES, read_table("fonts.tsv")):
        font = read_font(name, row)
        write_font(f"strokes-{name}-more.chr", font, [glyph_of(char, font) for char in letters])


if __name__ == "__main__":
    main()

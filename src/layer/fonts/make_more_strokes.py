"""Makes strokes-more.txt and the strokes-*-more.chr files: the letters and signs that Borland's fonts were
not measured for. Latin ones are made from each font's own, and Cyrillic ones are Hershey's.
"""

import unicodedata

from make_strokes import ACCENTS, HERE, MEASURED, NAMES, Box, Measured, Shape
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
# The signs of the code pages. Each has its strokes, the character whose width it takes, and its
# bottom and its top as shares of a capital's height.
SIGNS = {
    "α": ("664320100204163660", "a", 0, 0.67),
    "Γ": ("000949", "F", 0, 1),
    "π": ("0666 2610 4650", "c", 0, 0.67),
    "Σ": ("6808340060", "E", 0, 1),
    "σ": ("66260402204052544626", "o", 0, 0.67),
    "µ": ("0009 0413233345 494453", "u", -0.33, 0.67),
    "τ": ("0666 36314050", "c", 0, 0.67),
    "Φ": ("3039 2040 2949 270603224263664727", "O", 0, 1),
    "Θ": ("290702204062674929 1555", "O", 0, 1),
    "Ω": ("002022040729496764424060", "O", 0, 1),
    "δ": ("492918175442301001031535", "o", 0, 1),
    "∞": ("322414030110203244546361504032", "w", 0.15, 0.6),
    "φ": ("3039 270604224264664727", "p", -0.33, 0.8),
    "ε": ("462604022040 0333", "c", 0, 0.67),
    "∩": ("000527476560", "n", 0, 0.8),
    "≡": ("0060 0363 0666", "=", 0.1, 0.8),
    "±": ("0060 0565 3238", "+", 0, 0.85),
    "≥": ("096603 0060", ">", 0, 0.9),
    "≤": ("690663 0060", "<", 0, 0.9),
    "⌠": ("0007192938", "f", -0.33, 1),
    "⌡": ("3932201001", "f", -0.33, 1),
    "÷": ("0464 3031 3738", "+", 0.05, 0.85),
    "≈": ("001121304051 031424334354", "=", 0.25, 0.65),
    "°": ("130201102031322313", "o", 0.6, 1),
    "∙": ("0001111000", ".", 0.35, 0.5),
    "·": ("0001", ".", 0.4, 0.47),
    "√": ("0314304979", "V", 0, 1),
    "ⁿ": ("0004 0314243330", "t", 0.55, 1),
    "²": ("04152534330030", "t", 0.55, 1),
    "■": ("0004444000 1014 2024 3034", "o", 0.15, 0.65),
    "¹": ("041510 0020", "t", 0.55, 1),
    "³": ("05351323323120 2000", "t", 0.55, 1),
    "×": ("0044 0440", "+", 0.15, 0.75),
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
    return sorted((letters | set(SIGNS)) - set(bytes(range(176)).decode("cp437")))


def recorded_advances() -> dict[str, int]:
    """Of the signs, only a few of TriplexFont's were measured. A line has a code and an advance."""
    lines = (MEASURED / "../misses/stroked-signs.out").read_text().splitlines()
    rows = [line.split() for line in lines]
    return {bytes([int(row[0])]).decode("cp437"): int(row[1]) for row in rows if len(row) == 3}


def sign_glyph(char: str, font: Measured) -> Glyph:
    strokes, model, low, high = SIGNS[char]
    measured = recorded_advances() if font.name == "triplex" else {}
    advance = measured.get(char, font.advances[model])
    capital, box = font.boxes["H"].high, font.boxes[model]
    width = advance - (font.advances[model] - (box.right - box.left))
    if char == "°":
        width = min(width, (high - low) * capital)
    left = (advance - width) / 4
    return fit(parse_digits(strokes), Box(left, left + width, low * capital, high * capital)), advance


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
    if char in SIGNS:
        return sign_glyph(char, font)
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

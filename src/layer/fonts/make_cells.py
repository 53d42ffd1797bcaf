"""Makes the cells-*.bin files from Debian's xfonts-terminus-dos, and cells-8x8-unscii.txt from
the unscii-8.hex that is named as its argument. It needs Pillow.

A .bin file has the 256 characters of each code page in turn, each as its rows from the top. A row
is two bytes, the low one first, and bit 0 is its leftmost pixel.
"""

import gzip
import io
import struct
import sys
from pathlib import Path

from PIL import PcfFontFile

HERE = Path(__file__).parent
PAGES = [437, 850, 852, 866]
SIGNS_BELOW_32 = {"¶": 20, "§": 21}
BULLET, INVERSE_BULLET, NOTE, TWO_NOTES = 7, 8, 13, 14


def read_glyphs(page: int, width: int, height: int) -> list[list[int]]:
    source = Path(f"/usr/share/fonts/X11/misc/ter-u{height}b_ibm{page}.pcf.gz")
    font = PcfFontFile.PcfFontFile(io.BytesIO(gzip.decompress(source.read_bytes())))
    glyphs = [[0] * height for _ in range(256)]
    for code in range(1, 256):
        if glyph := font.glyph[code]:
            picture = glyph[3]
            glyphs[code] = [
                sum(1 << x for x in range(width) if picture.getpixel((x, y))) for y in range(height)
            ]
    if page != PAGES[0]:
        # Where a page has a sign twice, such as ¶, its file has it only once.
        first = read_glyphs(PAGES[0], width, height)
        for code, char in enumerate(bytes(range(128, 256)).decode(f"cp{page}"), 128):
            if char in SIGNS_BELOW_32:
                glyphs[code] = first[SIGNS_BELOW_32[char]]
        return first[:128] + glyphs[128:]
    # The source lacks these two, so they are made from their neighbours.
    full_row = (1 << width) - 1
    glyphs[BULLET] = [row ^ full_row for row in glyphs[INVERSE_BULLET]]
    glyphs[TWO_NOTES] = [(row | row << width // 2) & full_row for row in glyphs[NOTE]]
    return glyphs


def unscii_lines(source: Path) -> list[str]:
    """The characters past Latin-1, which is where font8x8 ends, that page 437 lacks."""
    chars = [set(bytes(range(128, 256)).decode(f"cp{page}")) for page in PAGES]
    wanted = {char for char in set.union(*chars) - chars[0] if ord(char) > 0xFF}
    lines = []
    for line in source.read_text().splitlines():
        number, rows = line.split(":")
        if (char := chr(int(number, 16))) in wanted:
            mirrored = bytes(int(f"{row:08b}"[::-1], 2) for row in bytes.fromhex(rows))
            lines.append(f"{char} {mirrored.hex().upper()}\n")
    return lines


def main() -> None:
    for width, height in [(8, 14), (8, 16), (12, 24)]:
        glyphs = [glyph for page in PAGES for glyph in read_glyphs(page, width, height)]
        rows = [row for glyph in glyphs for row in glyph]
        (HERE / f"cells-{width}x{height}.bin").write_bytes(struct.pack(f"<{len(rows)}H", *rows))
    (HERE / "cells-8x8-unscii.txt").write_text("".join(unscii_lines(Path(sys.argv[1]))))


if __name__ == "__main__":
    main()

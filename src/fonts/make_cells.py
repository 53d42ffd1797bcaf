"""Makes the cells-*.bin files from Debian's xfonts-terminus-dos. It needs Pillow.

A file has the 256 characters of code page 437, each as its rows from the top. A row is two
bytes, the low one first, and bit 0 is its leftmost pixel.
"""

import gzip
import io
import struct
from pathlib import Path

from PIL import PcfFontFile

BULLET, INVERSE_BULLET, NOTE, TWO_NOTES = 7, 8, 13, 14


def read_glyphs(width: int, height: int) -> list[list[int]]:
    source = Path(f"/usr/share/fonts/X11/misc/ter-u{height}b_ibm437.pcf.gz")
    font = PcfFontFile.PcfFontFile(io.BytesIO(gzip.decompress(source.read_bytes())))
    glyphs = [[0] * height for _ in range(256)]
    for code in range(1, 256):
        if glyph := font.glyph[code]:
            picture = glyph[3]
            glyphs[code] = [
                sum(1 << x for x in range(width) if picture.getpixel((x, y))) for y in range(height)
            ]
    # The source lacks these two, so they are made from their neighbours.
    full_row = (1 << width) - 1
    glyphs[BULLET] = [row ^ full_row for row in glyphs[INVERSE_BULLET]]
    glyphs[TWO_NOTES] = [(row | row << width // 2) & full_row for row in glyphs[NOTE]]
    return glyphs


def main() -> None:
    for width, height in [(8, 14), (8, 16), (12, 24)]:
        rows = [row for glyph in read_glyphs(width, height) for row in glyph]
        target = Path(__file__).with_name(f"cells-{width}x{height}.bin")
        target.write_bytes(struct.pack(f"<{len(rows)}H", *rows))


if __name__ == "__main__":
    main()

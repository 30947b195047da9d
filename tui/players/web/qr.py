"""A link as a QR code, in half blocks. The blocks are its light squares, for a black ground."""

import segno

_MARGINS = (4, 3, 2)  # The standard asks for four squares; phones manage with two.


def qr_lines(link: str, width: int, height: int) -> list[str]:
    """With the widest margin that fits. If none does, the smallest that can be drawn."""
    code = segno.make_qr(link, error="L")
    for margin in _MARGINS:
        rows = [[not dark for dark in row] for row in code.matrix_iter(border=margin)]
        rows.append([True] * len(rows))  # A code's side is odd, and a line holds two rows.
        lines = [
            "".join(" ▄▀█"[2 * upper + lower] for upper, lower in zip(*pair, strict=True))
            for pair in zip(rows[::2], rows[1::2], strict=True)
        ]
        if len(lines) <= height and len(lines[0]) <= width:
            break
    return lines

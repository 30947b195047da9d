"""A link as a QR code, two squares to a cell. It is to be drawn white on black."""

from qrcode import QRCode
from qrcode.constants import ERROR_CORRECT_L

from tui.listing import Line, Span

_MARGINS = (4, 3, 2)  # The standard asks for four squares; phones manage with two.
# By whether the upper and the lower square are dark. Many terminals leave gaps around a block, so
# the upper square is always the cell's background.
_CELLS: dict[tuple[int, int], Span] = {
    (1, 1): (" ", ""),
    (1, 0): ("▄", ""),
    (0, 1): ("▄", "reversed"),
    (0, 0): (" ", "reversed"),
}


def qr_lines(link: str, width: int, height: int) -> list[Line]:
    """A span for each cell. The margin is the widest that fits, or else the narrowest."""
    code = QRCode(error_correction=ERROR_CORRECT_L)
    code.add_data(link)
    for margin in _MARGINS:
        code.border = margin
        rows = code.get_matrix()
        rows.append(rows[0])  # A code's side is odd, and a line holds two rows.
        lines = [
            tuple(_CELLS[squares] for squares in zip(*pair, strict=True))
            for pair in zip(rows[::2], rows[1::2], strict=True)
        ]
        if len(lines) <= height and len(lines[0]) <= width:
            break
    return lines

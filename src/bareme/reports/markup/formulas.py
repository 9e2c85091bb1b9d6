"""TeX as MathML that can run over several lines, which browsers do not do by themselves."""

from xml.etree.ElementTree import Element, SubElement, tostring
from xml.sax.saxutils import unescape

from latex2mathml.converter import convert_to_element

# =, +, −, ≤, ≥, ≈, ← and →, as the converter writes them.
SIGNS = {f"&#x{ord(sign):05X};" for sign in "=+−≤≥≈←→"}
LEAST_PARTS = 4


def _ends_a_piece(part: Element) -> bool:
    is_a_gap = part.tag == "mspace" and part.get("width", "").startswith(("1", "2"))
    return is_a_gap or (part.tag == "mo" and part.text in SIGNS)


def mathml(tex: str, is_inline: bool) -> str:
    """The style sheet lets a line end between two of its rows."""
    formula = convert_to_element(tex, display="inline" if is_inline else "block")
    (whole,) = formula
    if len(whole) > (3 * LEAST_PARTS if is_inline else LEAST_PARTS):
        formula.remove(whole)
        piece = SubElement(formula, "mrow")
        for part in whole:
            piece.append(part)
            if _ends_a_piece(part) and len(piece) >= LEAST_PARTS:
                piece = SubElement(formula, "mrow")
    return unescape(tostring(formula, encoding="unicode"))

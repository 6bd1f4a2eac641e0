"""Check what is near a face's edge: text and icons that are cut off, and text outside the safe zone."""

from collections.abc import Iterator

from deckwright.core.findings import Finding, doubt, error, warning
from deckwright.core.lengths import POINT
from deckwright.core.pieces import RECTANGLE
from deckwright.core.wording import counted
from deckwright.layout.decoration import is_badge, is_ornament, is_watermark
from deckwright.layout.drawings import Drawing, InkedFace
from deckwright.layout.ink import Bounds, Mark
from deckwright.layout.signs import Line, Sign

_OVERHANG = 0.1  # ems, on a page, whose margin has room for the tail of a j
_GRAZE, _TOLERANCE = 0.1, 0.01  # mm
_CLIPPED = 0.1  # of a letter's ink
_CARD, _LAYOUT = "the card", "the layout that it is drawn in"


def check_edges(face: InkedFace, safe: float) -> Iterator[Finding]:
    """Yield a finding for each of the layout's shapes that is cut off, or is text too near the edge."""
    cut_off = set()
    for drawing in face.drawings:
        if not (drawing.signs or drawing.source.counted_at) or drawing.source.at in cut_off:
            continue
        if not _may_be_cut(face, drawing.marks[0], drawing.bounds, safe if drawing.is_text else 0):
            continue
        if finding := _check_text(face, drawing, safe) if drawing.is_text else _check_icon(face, drawing):
            yield finding
            if finding.is_doubt or finding.severity == "error":
                cut_off.add(drawing.source.at)


def _check_text(face: InkedFace, text: Drawing, safe: float) -> Finding | None:
    if is_watermark(face, text):
        return None
    for sign in text.signs:
        if cutter := _find_cutter(face, sign):
            # A layout within another may well be a window on something larger.
            report, code = (error, "text-overflow") if cutter == _CARD else (doubt, "cut-off")
            message = f"{text.describe(sign.bounds)} runs off {cutter}"
            return report(code, text.top, message, "Move its box inward.")
    gaps = {sign: _measure_line_gap(face, sign) for sign in text.signs if isinstance(sign, Line)}
    if not (safe and gaps) or gaps[line := min(gaps, key=gaps.__getitem__)] >= safe - _TOLERANCE:
        return None
    distance = f"{max(gaps[line], 0):.1f} mm from the edge"
    message = f"{text.describe(line.bounds)} is {distance}, outside the safe zone of {safe:g} mm"
    return warning("outside-safe-zone", text.top, message, "Move it inward: a cut may stray that far.")


def _check_icon(face: InkedFace, icon: Drawing) -> Finding | None:
    """Report an icon that is cut off, or any other shape that the card counts, such as a row of dots."""

    def is_lost(each: Drawing) -> bool:
        if not each.signs:
            return face.measure_gap([each.bounds.middle]) < 0
        cutter = _find_cutter(face, each.signs[0])
        return cutter == _CARD or bool(cutter and each.source.counted_at)

    if is_ornament(face, icon) or not is_lost(icon):
        return None
    counted_at, kind, copies = icon.source.counted_at, icon.source.kind, face.list_copies(icon)
    texts = (each for each in face.find_neighbours(icon) if each.words)
    if not counted_at and any(is_badge(face, icon, text) for text in texts):
        return None  # such as a number on a ribbon that hangs from the top
    lost = sum(map(is_lost, copies))
    some = f"{lost:,} of {counted(len(copies), kind)}" if len(copies) > 1 else f"the {kind}"
    cutter = _find_cutter(face, icon.signs[0]) if icon.signs else _CARD
    message = f"{some} {'run' if lost > 1 else 'runs'} off {cutter}"
    remedy = "Move it inward, or draw a row of them smaller or closer together."
    if counted_at and icon.signs and lost < len(copies):  # so the card would show the wrong number
        return error("text-overflow", counted_at, message, remedy)
    return doubt("cut-off", counted_at or icon.top, message, remedy)


def _may_be_cut(face: InkedFace, mark: Mark, bounds: Bounds, margin: float = 0) -> bool:
    gap = min(bounds.left, bounds.top, face.area.width - bounds.right, face.area.height - bounds.bottom)
    gap = gap if face.area.shape == RECTANGLE else face.measure_gap(bounds.corners)  # which is slower
    return gap < margin or mark.place.may_clip(bounds)


def _find_cutter(face: InkedFace, sign: Sign) -> str:
    """Return what cuts some of a sign's ink away, or nothing."""
    letters = sign.split() if _may_be_cut(face, sign, sign.bounds) else ()
    for letter in (each for each in letters if _may_be_cut(face, each, each.bounds)):
        graze = _OVERHANG * letter.size if face.area.safe is None else _GRAZE
        if (points := letter.list_extremes()) and face.measure_gap(points) < -graze:
            return _CARD
        samples = letter.list_samples() if letter.place.clips else []
        if sum(not letter.place.keeps(point) for point in samples) > _CLIPPED * len(samples):
            return _LAYOUT
    return ""


def _measure_line_gap(face: InkedFace, line: Line) -> float:
    """Measure a line from the top of its capitals to its baseline, which is how a box holds it."""
    run = line.run
    box = Bounds(run.x, run.y - run.font.cap_height * run.size * POINT, run.x + run.w, run.y)
    return face.measure_gap(map(line.place.to_face, box.corners))

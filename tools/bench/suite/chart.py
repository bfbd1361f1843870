"""The main comparisons as an SVG of labelled bars."""

from html import escape
from typing import Iterator

from judging import CPU, Run, series_of
from tables import SIDES, number

PANELS = (
    ("CPU over TCP, {:,} clients", "µs a client-second", "tcp", "floor", CPU),
    ("CPU over WebSocket, {:,} clients", "µs a client-second", "ws", "colyseus", CPU),
    ("Memory over WebSocket, {:,} clients", "KiB a client", "ws", "colyseus", "rss_kib_per_client"),
)
WIDTH, MARGIN, BARS_LEFT, BAR_WIDTH_MAX, ROW_HEIGHT = 720, 20, 210, 380, 22
Bar = tuple[int, str, float, bool]  # The send rate, the side, its median, and whether that is void.

# It brings its own background, since a page's theme need not be the browser's.
STYLE = """
text { font: 14px sans-serif; fill: #1f2328 } .title { font-weight: bold }
.paper { fill: #fff } .ours { fill: #0969da } .peer { fill: #8c959f }
@media (prefers-color-scheme: dark) {
  text { fill: #e6edf3 } .paper { fill: #0d1117 } .ours { fill: #4493f8 } .peer { fill: #6e7681 }
}
"""


def text(x: float, y: float, words: str) -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}">{escape(words)}</text>'


def bars_of(runs: list[Run], part: str, peer: str, name: str) -> Iterator[Bar]:
    for send_hz in sorted({run["send_hz"] for run in runs}, reverse=True):
        for side in ("formshift", peer):
            series = series_of(runs, part, side, send_hz)
            value = series.median(name)
            if value is not None:
                yield send_hz, side, value, series.is_void


def svg(runs: list[Run]) -> str:
    shapes = []
    y = MARGIN
    for title, unit, part, peer, name in PANELS:
        bars = list(bars_of(runs, part, peer, name))
        if not bars:
            continue
        clients = next(run["clients"] for run in runs if run["part"] == part)
        shapes.append(
            f'<text x="{MARGIN}" y="{y + 14}"><tspan class="title">{title.format(clients)}:</tspan>'
            f" {unit}, less is better</text>"
        )
        y += ROW_HEIGHT
        largest = max(value for _, _, value, _ in bars)
        shown_hz = 0
        for send_hz, side, value, is_void in bars:
            if send_hz != shown_hz:
                y += 6
                shapes.append(text(MARGIN, y + 14, f"{send_hz} Hz sends"))
                shown_hz = send_hz
            width = BAR_WIDTH_MAX * value / largest if value > 0 else 0
            kind = "ours" if side == "formshift" else "peer"
            shapes += [
                text(BARS_LEFT - 80, y + 14, SIDES[side]),
                f'<rect class="{kind}" x="{BARS_LEFT}" y="{y}" width="{width:.1f}" height="18"/>',
                text(BARS_LEFT + width + 6, y + 14, number(value) + (" (flagged)" if is_void else "")),
            ]
            y += ROW_HEIGHT
        y += MARGIN
    head = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{y}" '
        f'viewBox="0 0 {WIDTH} {y}" role="img">',
        "<title>CPU and memory for each client: formshift and its peers</title>",
        f"<style>{STYLE}</style>",
        f'<rect class="paper" width="{WIDTH}" height="{y}" rx="6"/>',
    ]
    return "\n".join([*head, *shapes, "</svg>\n"])

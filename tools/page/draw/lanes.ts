// Draws what an entity's phase and three channels have been doing, scrolling with time.
import { type Color, css, DANGER, mix, MUTED, NIGHT, WHITE } from "./color.js";
import { fill, FONT, line, type Pen, penFor, polygon, stroke } from "./pen.js";

export const LANE_NAMES = ["phase", "upper", "lower", "wound"] as const;
export const LANES_PAST_SECONDS = 2;
const FUTURE_SECONDS = 0.3;
const NAMES_PIXELS = 50;
const LABELLED_PIXELS = 24;
const HITS_PIXELS = 8;

export interface Span {
  readonly label: string;
  readonly color: Color;
  readonly startSeconds: number;
  /** Infinity while it loops or holds. */
  endSeconds: number;
}

export interface Track {
  /** One for each of LANE_NAMES, in order of time. */
  readonly lanes: readonly Span[][];
  readonly hitSeconds: number[];
}

function drawSpan(pen: Pen, span: Span, x: number, y: number, width: number, height: number): void {
  pen.beginPath();
  pen.roundRect(x, y, width, height, 3);
  fill(pen, mix(span.color, NIGHT, 0.55));
  stroke(pen, 1, span.color, 0.9);
  if (width < LABELLED_PIXELS) return;
  pen.save();
  pen.clip();
  pen.fillStyle = css(mix(span.color, WHITE, 0.75));
  // A label that nearly fits is squeezed, and any other is cut off.
  const squeezed = Math.max(width - 6, 0.8 * pen.measureText(span.label).width);
  pen.fillText(span.label, x + 3, y + height / 2 + 0.5, squeezed);
  pen.restore();
}

export function drawLanes(
  canvas: HTMLCanvasElement,
  track: Track | undefined,
  seconds: number,
): void {
  const pen = penFor(canvas);
  const { clientWidth: width, clientHeight: height } = canvas;
  const pitch = (height - HITS_PIXELS) / LANE_NAMES.length;
  const pixelsPerSecond = (width - NAMES_PIXELS) / (LANES_PAST_SECONDS + FUTURE_SECONDS);
  const xOf = (time: number): number =>
    NAMES_PIXELS + (time - seconds + LANES_PAST_SECONDS) * pixelsPerSecond;
  pen.font = `11px ${FONT}`;
  pen.textBaseline = "middle";

  LANE_NAMES.forEach((name, lane) => {
    const y = HITS_PIXELS + lane * pitch + 1.5;
    pen.fillStyle = css(MUTED);
    pen.fillText(name, 0, y + pitch / 2 - 2);
    pen.fillStyle = css(WHITE, 0.035);
    pen.fillRect(NAMES_PIXELS, y, width, pitch - 4);
    for (const span of track?.lanes[lane] ?? []) {
      const left = Math.max(xOf(span.startSeconds), NAMES_PIXELS);
      const right = Math.min(xOf(span.endSeconds) - 2, width + 4);
      if (right > left) drawSpan(pen, span, left, y, right - left, pitch - 4);
    }
  });
  for (const x of (track?.hitSeconds ?? []).map(xOf).filter((left) => left > NAMES_PIXELS)) {
    polygon(pen, [x - 4, 0], [x + 4, 0], [x, HITS_PIXELS - 1]);
    fill(pen, DANGER);
  }
  // What is right of now is only planned.
  const now = xOf(seconds);
  pen.fillStyle = css(NIGHT, 0.55);
  pen.fillRect(now, HITS_PIXELS, width, height);
  line(pen, [now, 2], [now, height]);
  stroke(pen, 1.5, WHITE, 0.9);
}

// The entry of `replay view`: it says what the match is, and keeps the moment in the address.
import { make, part, setText } from "../live/dom.js";
import { showState } from "../live/status.js";
import { fetchOutline, type Outline } from "./recording.js";
import { Viewer } from "./viewer.js";

/** Browsers limit how often a page may change its address. */
const BOOKMARK_MS = 300;

function showVerdict({ room, verdict, ticks, reason, result }: Outline): void {
  const isSound = verdict === "match";
  showState(room, isSound ? "verified" : "unsound", `verdict: ${verdict}`);
  const note = isSound
    ? result && `result: ${result}`
    : `at tick ${ticks}: ${reason}. Only the ticks before that are shown.`;
  part("#state").after(Object.assign(make("bdi", note), { id: "verdict-note" }));
}

function showHelp(): void {
  const hints = [
    [["Space"], "play"],
    [["←", "→"], "step a tick"],
    [["−", "+"], "speed"],
    [["↑", "↓"], "entity"],
  ] as const;
  part("#help").replaceChildren(
    ...hints.flatMap(([keys, does]) => [
      ...keys.map((key) => make("kbd", key)),
      make("span", does),
    ]),
  );
  setText(part("#choose-help"), "click anyone to follow them");
}

function numberInAddress(name: string): number | undefined {
  const text = new URLSearchParams(location.search).get(name) ?? "";
  return /^\d+$/.test(text) ? Number(text) : undefined;
}

function bookmark({ playhead, askedEntity }: Viewer): void {
  const query = `?tick=${playhead.tick}${askedEntity ? `&entity=${askedEntity}` : ""}`;
  if (!playhead.isPlaying && query !== location.search) history.replaceState(null, "", query);
}

function start(outline: Outline): void {
  showVerdict(outline);
  showHelp();
  const viewer = new Viewer(outline);
  const tick = numberInAddress("tick");
  viewer.askedEntity = numberInAddress("entity") ?? 0;
  viewer.playhead.seek(tick ?? 0);
  if (tick === undefined) viewer.playhead.play();
  setInterval(() => bookmark(viewer), BOOKMARK_MS);
}

document.body.classList.add("replay");
part("#game").hidden = false;
part("#hud").hidden = true;
fetchOutline().then(start, (error: unknown) => setText(part("#banner"), String(error)));

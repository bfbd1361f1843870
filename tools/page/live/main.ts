// The page's entry: it goes between the room list and a room, as the address says.
import { type Client, connect, dial, FormshiftError } from "formshift";
import { Speaker } from "../show/speaker.js";
import { find, part, setText } from "./dom.js";
import { Game } from "./game.js";
import { withLatency } from "./latency.js";
import { Lobby, type Problem, type Visit } from "./lobby.js";
import { recall, remember } from "./settings.js";
import { showState } from "./status.js";

const speaker = new Speaker();
const slider = find("#latency", HTMLInputElement);
const lobby = new Lobby((visit) => {
  const query = new URLSearchParams({ room: visit.room, ...(visit.isWatching && { watch: "1" }) });
  if (location.search !== `?${query.toString()}`)
    history.pushState(null, "", `?${query.toString()}`);
  void enter(visit);
});
let client: Client | undefined;

/** The page's own folder, so that it works under any path behind a proxy. */
function socketUrl(): string {
  return new URL(".", location.href).href.replace(/^http/, "ws");
}

function problemOf(error: unknown): Problem {
  if (!(error instanceof FormshiftError)) return { code: "error", message: String(error) };
  return { code: error.code, message: error.message.replace(`${error.code}: `, "") };
}

function entityIn(query: URLSearchParams): number {
  return Number(/^\d{1,9}$/.exec(query.get("entity") ?? "")?.[0] ?? 0);
}

async function enter(visit: Visit): Promise<void> {
  const end = (error: unknown): void => {
    showState("", "");
    lobby.show(visit, problemOf(error));
  };
  const query = new URLSearchParams(location.search);
  lobby.hide();
  showState(visit.room, "joining");
  try {
    const joined = await connect({
      url: socketUrl(),
      room: visit.room,
      name: lobby.playerName,
      role: visit.isWatching ? "spectator" : undefined,
      ticket: visit.ticket || undefined,
      pack: query.get("pack") ?? undefined,
      map: query.get("map") ?? undefined,
      dial: withLatency(dial, () => slider.valueAsNumber),
    });
    client = joined;
    const game = new Game(joined, visit.room, speaker, entityIn(query));
    joined.onState((state) => {
      if (state !== "closed") return;
      game.stop();
      if (joined.error?.code !== "left") end(joined.error);
    });
  } catch (error) {
    client?.leave();
    end(error);
  }
}

function setMuted(isMuted: boolean): void {
  speaker.isMuted = isMuted;
  part("#mute").ariaPressed = String(isMuted);
  setText(part("#mute"), isMuted ? "Muted" : "Mute");
  remember("muted", isMuted ? "yes" : "");
}

slider.oninput = () => setText(part("#added"), `${slider.value} ms`);
part("#mute").onclick = () => setMuted(!speaker.isMuted);
setMuted(recall("muted") !== "");
for (const type of ["keydown", "mousedown"]) {
  addEventListener(type, () => speaker.wake());
}
// Or else the entity would stand there until its hold ran out.
addEventListener("pagehide", () => client?.leave());
addEventListener("popstate", () => location.reload());
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) location.reload();
});

const query = new URLSearchParams(location.search);
const room = query.get("room");
if (room) void enter({ room, isWatching: query.has("watch"), ticket: "" });
else lobby.show();

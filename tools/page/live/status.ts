// Says how the connection and the own entity fare, in the header and over the arena.
import type { Client } from "formshift";
import { metres } from "../draw/pen.js";
import type { Point } from "../draw/scene.js";
import { part, setData, setText } from "./dom.js";

declare const FORMSHIFT_HAS_PREDICTOR: boolean;

export function showState(room: string, state: string, words = state): void {
  setText(part("#room"), room);
  setText(part("#state"), words);
  setData(part("#state"), "state", state);
  if (state === "") setText(part("#place"), "");
}

function predictionOf(client: Client): string {
  if (client.welcome.entity === 0) return "";
  if (client.hud()?.isPredicted)
    return `${client.corrections} correction${client.corrections === 1 ? "" : "s"}`;
  return FORMSHIFT_HAS_PREDICTOR ? "not predicting" : "built without prediction";
}

function bannerOf({ state, room, welcome, viewTime }: Client): string {
  if (state === "resuming") return "Connection lost. Resuming…";
  const own = room.entities.get(welcome.entity);
  if (!own || own.hp > 0) return "";
  const seconds = Math.max(1, Math.ceil((own.reviveTick - viewTime) / room.tickHz));
  return own.reviveTick > 0 ? `You died. Back in ${seconds} s` : "You died";
}

function drainingOf({ drainSeconds }: Client): string {
  if (drainSeconds === undefined) return "";
  return `The server is stopping. This match ends within ${Math.max(1, Math.ceil(drainSeconds))} s`;
}

function placeOf({ welcome }: Client, { x, z }: Point): string {
  if (welcome.view_radius_mm === 0) return "";
  return `x ${Math.round(metres(x))} m, z ${Math.round(metres(z))} m`;
}

export function showStatus(client: Client, room: string, focus: Point): void {
  const role = client.welcome.entity === 0 ? "watching" : "playing";
  showState(room, client.state, client.state === "joined" ? role : client.state);
  setText(part("#place"), placeOf(client, focus));
  setText(part("#round-trip"), `${Math.round(client.roundTripMs)} ms`);
  setText(part("#prediction"), predictionOf(client));
  setText(part("#banner"), [drainingOf(client), bannerOf(client)].filter(Boolean).join("\n"));
}

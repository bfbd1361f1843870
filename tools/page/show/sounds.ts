// Chooses the sound for an event, and how loud it is from where the viewer listens.
import type { GameEvent, Rules } from "formshift";
import { distance } from "../draw/pen.js";
import type { Point } from "../draw/scene.js";
import { findCue } from "./looks.js";
import type { View } from "./scene.js";
import type { Sound, Speaker } from "./speaker.js";

const EARSHOT_MM = 16000;
const VOICES: Partial<Record<string, Sound["name"]>> = { rect: "heavy", circle: "ethereal" };

function nameFor(rules: Rules, path: string): Sound["name"] {
  const cue = findCue(rules, "sfx", path);
  if (!cue) return { path };
  return cue.moment === "changed" ? (VOICES[cue.form?.attack.shape ?? ""] ?? "sharp") : cue.moment;
}

export function playEvent(speaker: Speaker, view: View, event: GameEvent, listener: Point): void {
  const play = (sound: Omit<Sound, "volume">): void => {
    const source = event.entity === 0 ? listener : view.pose(event.entity);
    if (!source) return;
    const nearness = 1 - distance(source, listener) / EARSHOT_MM;
    speaker.play({ ...sound, volume: Math.max(nearness, 0) ** 2 });
  };
  if (event.type === "sfx") {
    const key = `${event.entity} ${event.path}`;
    if (event.stop) speaker.stop(key);
    else
      play({
        name: nameFor(view.room.rules, event.path),
        delaySeconds: event.delay_ms / 1000,
        key,
      });
  } else if (event.type === "attack_started") {
    // An unarmed blow has no sfx, nor has a death.
    if (!view.room.entities.get(event.entity)?.weapon) play({ name: "swing" });
  } else if (event.type === "hit") {
    if (!view.room.entities.get(event.by)?.weapon) play({ name: "hit" });
  } else if (event.type === "died") {
    play({ name: "death" });
  }
}

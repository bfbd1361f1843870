// The list of players, with the kills that the page has seen, and the feed of the latest.
import type { Entity, GameEvent, Room } from "formshift";
import { css, MUTED } from "../draw/color.js";
import { formLook } from "../show/looks.js";
import { nameOf } from "../show/scene.js";
import { make, part, setText } from "./dom.js";

const PLAYERS_SHOWN = 10;
const FEED_LINES = 4;

export class Scores {
  readonly #kills = new Map<number, number>();
  readonly #list = part("#scores");
  readonly #feed = part("#feed");
  #shown: Entity[] = [];

  constructor(onChoose: (entity: number) => void, isZone = false) {
    // The rows stay and their contents change, so that no click is lost to an update.
    const rows = Array.from({ length: PLAYERS_SHOWN }, (_, place) => {
      const button = make("button", make("span"), make("b"));
      button.onclick = () => onChoose(this.#shown[place]?.id ?? 0);
      return make("li", button);
    });
    const heading = make("li", make("small", "Nearby"), make("small", "kills seen"));
    heading.className = "heading";
    this.#list.replaceChildren(...(isZone ? [heading] : []), ...rows);
    this.#feed.replaceChildren();
  }

  /** For a jump in time: empties the feed, and counts one kill for each of these. */
  startOver(killers: readonly number[]): void {
    this.#feed.replaceChildren();
    this.#kills.clear();
    for (const id of killers) this.#kills.set(id, (this.#kills.get(id) ?? 0) + 1);
  }

  take(room: Room, event: GameEvent): void {
    if (event.type === "despawned") this.#kills.delete(event.entity);
    if (event.type !== "died") return;
    const victim = room.entities.get(event.entity);
    const killer = room.entities.get(event.by);
    if (victim?.kind !== "player") return;
    if (killer && killer !== victim) this.#kills.set(killer.id, this.#killsOf(killer) + 1);
    const named = (entity: Entity): HTMLElement => make("bdi", nameOf(entity));
    const line = killer
      ? make("li", named(killer), " killed ", named(victim))
      : make("li", named(victim), " died");
    line.onanimationend = () => line.remove();
    this.#feed.append(line);
    if (this.#feed.childElementCount > FEED_LINES) this.#feed.firstElementChild?.remove();
  }

  update(room: Room, own: number, chosen: number): void {
    const players = [...room.entities.values()].filter(({ kind }) => kind === "player");
    players.sort((a, b) => this.#killsOf(b) - this.#killsOf(a) || a.id - b.id);
    this.#shown = players.slice(0, PLAYERS_SHOWN);
    const self = room.entities.get(own);
    if (self && !this.#shown.includes(self)) this.#shown[PLAYERS_SHOWN - 1] = self;
    this.#list.querySelectorAll("button").forEach((button, place) => {
      const player = this.#shown[place];
      button.hidden = !player;
      if (!player) return;
      button.ariaPressed = String(player.id === chosen);
      button.style.setProperty(
        "--color",
        player.hp > 0 ? css(formLook(room.rules, player.form).color) : css(MUTED, 0.3),
      );
      setText(part("span", button), nameOf(player));
      setText(part("b", button), String(this.#killsOf(player)));
    });
  }

  #killsOf({ id }: Entity): number {
    return this.#kills.get(id) ?? 0;
  }
}

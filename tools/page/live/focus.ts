// Whose lanes are shown, and where the camera looks. In a zone, a spectator's view goes with it.
import type { Client, GameEvent } from "formshift";
import { clamp } from "../draw/pen.js";
import type { Point } from "../draw/scene.js";
import { nameOf } from "../show/scene.js";

const ROAMING_MM_PER_S = 30_000;
/** A tab that was hidden must not leap. */
const STEP_SECONDS_MAX = 0.25;
/** The server is told of a roaming camera in steps of this share of the view radius. */
const WATCH_STEP_SHARE = 1 / 8;

export class Focus {
  place: Point;
  chosen: number;
  readonly #client: Client;
  #isRoaming = false;

  constructor(client: Client, chosen: number) {
    this.#client = client;
    this.chosen = chosen;
    const { bounds, spawn_points } = client.room.map;
    const middle = { x: (bounds.min_x + bounds.max_x) / 2, z: (bounds.min_z + bounds.max_z) / 2 };
    // In a zone, that is where a spectator's view starts.
    this.place = (this.#movesView ? spawn_points[0] : undefined) ?? middle;
  }

  get title(): string {
    const entity = this.#client.room.entities.get(this.chosen);
    if (entity) return nameOf(entity);
    if (this.chosen !== 0) return `Looking for #${this.chosen}`;
    if (this.#isRoaming) return "Roaming";
    return this.#movesView ? "No player is near" : "Nobody is here";
  }

  choose(entity: number): void {
    this.chosen = entity;
    this.#isRoaming = false;
  }

  take(event: GameEvent): void {
    if (event.type === "despawned" && event.entity === this.chosen) this.chosen = 0;
  }

  /** `heading` is where the movement keys point. */
  update(heading: Point, elapsedSeconds: number): void {
    const client = this.#client;
    const own = client.welcome.entity;
    if (own === 0 && (heading.x !== 0 || heading.z !== 0)) this.#roam(heading, elapsedSeconds);
    // An entity that is watched comes into view by itself.
    const isAwaited = this.#movesView && this.chosen !== 0;
    if (!this.#isRoaming && !isAwaited && !client.room.entities.has(this.chosen))
      this.chosen = own || this.#firstPlayer();
    this.place = client.pose(own || this.chosen) ?? this.place;
    if (this.#movesView) client.watch(this.chosen ? { entity: this.chosen } : this.#roughPlace());
  }

  get #movesView(): boolean {
    const { entity, view_radius_mm } = this.#client.welcome;
    return entity === 0 && view_radius_mm > 0;
  }

  #firstPlayer(): number {
    return [...this.#client.room.entities.values()].find(({ kind }) => kind === "player")?.id ?? 0;
  }

  #roam(heading: Point, elapsedSeconds: number): void {
    const { bounds } = this.#client.room.map;
    const stepMm = ROAMING_MM_PER_S * Math.min(elapsedSeconds, STEP_SECONDS_MAX);
    this.#isRoaming = true;
    this.chosen = 0;
    this.place = {
      x: clamp(this.place.x + heading.x * stepMm, bounds.min_x, bounds.max_x),
      z: clamp(this.place.z + heading.z * stepMm, bounds.min_z, bounds.max_z),
    };
  }

  #roughPlace(): Point {
    const stepMm = this.#client.welcome.view_radius_mm * WATCH_STEP_SHARE;
    const rough = (mm: number): number => Math.trunc(mm / stepMm) * stepMm;
    return { x: rough(this.place.x), z: rough(this.place.z) };
  }
}

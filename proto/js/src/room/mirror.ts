// The client's copy of the room: built from a snapshot, and kept up by events.
import type { GameEvent, Row, Rule, Rules, Welcome } from "../wire/types.js";
import { addRow, applyEvent, bodyOfEvent, bodyOfRow, expire, type Body } from "./body.js";
import { Flight, gfxOf } from "./gfx.js";
import { rowOf, ticksOf } from "./timing.js";
import type { Point } from "./track.js";
import type { Entity, Gfx, StoredKey, Pose, Room } from "./types.js";

export class Mirror implements Room {
  tick: number;
  rules: Rules;
  readonly tickHz: number;
  readonly entities = new Map<number, Entity>();
  readonly gfx = new Map<number, Gfx>();
  readonly keys = new Map<string, StoredKey>();
  readonly #mapName: string;
  readonly #bodies = new Map<number, Body>();
  readonly #flights = new Map<number, Flight>();

  constructor(
    welcome: Pick<Welcome, "tick_hz" | "map">,
    rules: Rules,
    tick: number,
    rows: readonly Row[],
  ) {
    this.tick = tick;
    this.rules = rules;
    this.tickHz = welcome.tick_hz;
    this.#mapName = welcome.map;
    this.#addRows(rows);
  }

  get map(): Rule<"map"> {
    const map = rowOf(this.rules.maps, this.#mapName);
    if (!map) throw new Error(`the rules lack the room's map, ${JSON.stringify(this.#mapName)}`);
    return map;
  }

  bodyOf(id: number): Body | undefined {
    return this.#bodies.get(id);
  }

  /** `rows` are of what has come into view. */
  applyTick(tick: number, events: readonly GameEvent[], rows: readonly Row[] = []): void {
    this.tick = tick;
    this.#addRows(rows);
    for (const event of events) this.#apply(event);
    for (const body of this.#bodies.values()) expire(body, tick);
  }

  /** Ticks with no events are not sent, but clips and cooldowns end in them, and flights move. */
  passTime(viewTime: number): void {
    if (viewTime >= this.tick + 1) for (const body of this.#bodies.values()) expire(body, viewTime);
    for (const flight of this.#flights.values()) flight.advance(viewTime);
  }

  entityPose(id: number, time: number): Pose | undefined {
    const body = this.#bodies.get(id);
    return (
      body && {
        ...body.track.at(time),
        y: this.#heightOf(body.entity, time),
        facing: body.entity.facing,
      }
    );
  }

  /** `poseOf` gives the place of an entity that it hangs on. */
  gfxPose(gfx: Gfx, time: number, poseOf: (entity: number) => Pose | undefined): Pose {
    return (
      this.#flights.get(gfx.instance)?.poseAt(time) ??
      poseOf(gfx.stage === "state" ? gfx.entity : gfx.target) ?? {
        x: gfx.x,
        y: 0,
        z: gfx.z,
        facing: 0,
      }
    );
  }

  #heightOf({ stance, stanceEndsTick }: Entity, time: number): number {
    const rule = rowOf(this.rules.stances, stance);
    if (!rule?.duration_ms) return rule?.height_mm ?? 0;
    const left = (stanceEndsTick - time) / ticksOf(this, rule.duration_ms);
    return Math.max(0, 4 * rule.height_mm * left * (1 - left));
  }

  #addRows(rows: readonly Row[]): void {
    const { tick } = this;
    const flights = new Map<number, Point>();
    for (const row of rows) {
      if (row.type === "entity") this.#addBody(bodyOfRow(this, tick, row));
      if (row.type === "flight") flights.set(row.id, row);
    }
    for (const row of rows) {
      const body = this.#bodies.get(row.entity);
      if (row.type === "lasting_gfx") this.#addGfx(gfxOf(row), flights.get(row.flight) ?? row);
      else if (row.type === "stored_key") this.#setKey(row);
      else if (body) addRow(body, tick, row);
    }
  }

  #apply(event: GameEvent): void {
    const body = this.#bodies.get(event.entity);
    if (event.type === "spawned") {
      this.#addBody(bodyOfEvent(this, event));
    } else if (event.type === "despawned" || event.type === "leave") {
      this.#bodies.delete(event.entity);
      this.entities.delete(event.entity);
    } else if (event.type === "key") {
      this.#setKey(event);
    } else if (event.type === "gfx" && event.stage === "end") {
      this.gfx.delete(event.instance);
      this.#flights.delete(event.instance);
    } else if (event.type === "gfx") {
      if (event.stage !== "cue") this.#addGfx(gfxOf(event), event);
    } else if (body) {
      // Timers run before commands, so a buffered switch has left the buffer by now.
      expire(body, event.tick);
      applyEvent(this, body, event);
    }
  }

  #addBody(body: Body): void {
    this.#bodies.set(body.entity.id, body);
    this.entities.set(body.entity.id, body.entity);
  }

  #addGfx(gfx: Gfx, { x, z }: Point): void {
    this.gfx.set(gfx.instance, gfx);
    if (gfx.stage !== "fly") return;
    const targetAt = (tick: number): Point | undefined => {
      const target = this.#bodies.get(gfx.target);
      return target?.entity.hp ? target.track.at(tick) : undefined;
    };
    this.#flights.set(
      gfx.instance,
      new Flight(gfx, this.tickHz, targetAt, { x, z, tick: this.tick }),
    );
  }

  #setKey(source: GameEvent<"key"> | Row<"stored_key">): void {
    const keys = source.entity === 0 ? this.keys : this.#bodies.get(source.entity)?.entity.keys;
    if (source.type === "key" && source.removed) keys?.delete(source.key);
    else keys?.set(source.key, { number: source.number, text: source.text });
  }
}

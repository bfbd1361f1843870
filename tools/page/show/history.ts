// Keeps the last few seconds of each entity's phases, clips and wounds, for the lanes.
import type { Entity, GameEvent, Room } from "formshift";
import { type Color, DANGER, GOLD, HEALTH, MUTED } from "../draw/color.js";
import { LANE_NAMES, LANES_PAST_SECONDS, type Span, type Track } from "../draw/lanes.js";

const PHASE_LANE = 0;
const PHASE_COLORS: Partial<Record<Entity["phase"], Color>> = {
  windup: DANGER,
  switching: GOLD,
  recovery: HEALTH,
  idle: MUTED,
};
const CHANNEL_COLORS: readonly Color[] = [
  [176, 140, 255],
  [96, 168, 240],
  [255, 128, 110],
];
/** The lanes are drawn at the view clock, which is behind the stream. */
const KEPT_SECONDS = LANES_PAST_SECONDS + 2;

export class History {
  readonly #room: Room;
  readonly #tracks = new Map<number, Track>();

  /** It starts with what is in progress. */
  constructor(room: Room) {
    this.#room = room;
    for (const entity of room.entities.values()) this.#meet(entity);
  }

  of(entity: number): Track | undefined {
    return this.#tracks.get(entity);
  }

  take(event: GameEvent): void {
    if (event.type === "phase") {
      this.#addPhase(event.entity, event.phase, event.tick, event.ends_tick);
    } else if (event.type === "action") {
      this.#addClip(event.entity, event.channel, event.clip, event.tick, event.ends_tick);
    } else if (event.type === "enter") {
      const entity = this.#room.entities.get(event.entity);
      if (entity) this.#meet(entity);
    } else if (event.type === "despawned" || event.type === "leave") {
      this.#tracks.delete(event.entity);
    } else if (event.type === "hit") {
      const { hitSeconds } = this.#trackOf(event.entity);
      const now = event.tick / this.#room.tickHz;
      while ((hitSeconds[0] ?? now) < now - KEPT_SECONDS) hitSeconds.shift();
      hitSeconds.push(now);
    }
  }

  #meet(entity: Entity): void {
    this.#addPhase(entity.id, entity.phase, entity.phaseStartTick, entity.phaseEndsTick);
    entity.clips.forEach((clip, channel) => {
      if (clip) this.#addClip(entity.id, channel, clip.clip, clip.startTick, clip.endsTick);
    });
  }

  #addPhase(entity: number, phase: Entity["phase"], startTick: number, endsTick: number): void {
    this.#add(
      entity,
      PHASE_LANE,
      phase === "idle" ? "cooldown" : phase,
      PHASE_COLORS[phase] ?? MUTED,
      startTick,
      endsTick,
    );
  }

  #addClip(
    entity: number,
    channel: number,
    clip: string,
    startTick: number,
    endsTick: number,
  ): void {
    const color = CHANNEL_COLORS[channel] ?? MUTED;
    this.#add(
      entity,
      PHASE_LANE + 1 + channel,
      clip,
      color,
      startTick,
      clip ? endsTick || Infinity : startTick,
    );
  }

  /** Cuts short what the lane held. */
  #add(
    entity: number,
    lane: number,
    label: string,
    color: Color,
    startTick: number,
    endsTick: number,
  ): void {
    const spans = this.#trackOf(entity).lanes[lane] ?? [];
    const startSeconds = startTick / this.#room.tickHz;
    const last = spans.at(-1);
    if (last) last.endSeconds = Math.min(last.endSeconds, startSeconds);
    while ((spans[0]?.endSeconds ?? Infinity) < startSeconds - KEPT_SECONDS) spans.shift();
    if (endsTick > startTick)
      spans.push({ label, color, startSeconds, endSeconds: endsTick / this.#room.tickHz });
  }

  #trackOf(entity: number): Track {
    const track = this.#tracks.get(entity) ?? {
      lanes: LANE_NAMES.map((): Span[] => []),
      hitSeconds: [],
    };
    this.#tracks.set(entity, track);
    return track;
  }
}

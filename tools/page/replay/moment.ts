// The room at one time of a recording, with its recent effects and lanes. It only moves forward.
import type { GameEvent, Gfx, Hud, Pose, SwitchResult } from "formshift";
import { checkSwitchByEvents, hudOf, type Own } from "../../../proto/js/src/play/hud.js";
import { Mirror } from "../../../proto/js/src/room/mirror.js";
import type { Subject } from "../live/hud.js";
import { Cues } from "../show/cues.js";
import { History } from "../show/history.js";
import type { View } from "../show/scene.js";
import type { Outline, Stretch, Tick } from "./recording.js";

export class Moment implements View, Subject {
  readonly room: Mirror;
  readonly cues = new Cues(this);
  readonly history: History;
  /** The chosen entity, whose HUD this gives. */
  readonly welcome: { entity: number };
  /** Within the room's last tick, so that movement is drawn between two known places. */
  viewTime: number;

  constructor(outline: Outline, { fromTick, rules, rows }: Stretch, chosen: { entity: number }) {
    this.room = new Mirror(outline, rules, fromTick - 1, rows);
    this.history = new History(this.room);
    this.welcome = chosen;
    this.viewTime = this.room.tick;
  }

  get commandTick(): number {
    return this.room.tick;
  }

  /** Takes the next tick. */
  step({ events, rules }: Tick, onEvent: (event: GameEvent) => void): void {
    const { room } = this;
    room.passTime(room.tick);
    if (rules) room.rules = rules;
    room.applyTick(room.tick + 1, events);
    this.viewTime = room.tick;
    for (const event of events) {
      this.history.take(event);
      this.cues.take(event, this.welcome.entity);
      onEvent(event);
    }
  }

  pose(entity: number): Pose | undefined {
    return this.room.entityPose(entity, this.viewTime);
  }

  gfxPose(gfx: Gfx): Pose {
    return this.room.gfxPose(gfx, this.viewTime, (entity) => this.pose(entity));
  }

  hud(): Hud | undefined {
    const own = this.#own;
    return own && hudOf(own);
  }

  checkSwitch(form: string): SwitchResult | "dead" {
    const own = this.#own;
    return own?.body.entity.hp ? checkSwitchByEvents(own, form) : "dead";
  }

  get #own(): Own | undefined {
    const body = this.room.bodyOf(this.welcome.entity);
    return body && { timing: this.room, body, tick: this.room.tick, switchTick: undefined };
  }
}

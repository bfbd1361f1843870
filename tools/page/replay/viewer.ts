// Runs the page while it shows a recording: a picture with each frame, and the choice of an entity.
import type { GameEvent } from "formshift";
import { Arena } from "../draw/arena.js";
import { drawLanes } from "../draw/lanes.js";
import type { Point } from "../draw/scene.js";
import { find, part, setData, setText } from "../live/dom.js";
import { HudPanel } from "../live/hud.js";
import { Scores } from "../live/scores.js";
import { nameOf, nearestEntity, sceneOf } from "../show/scene.js";
import type { Moment } from "./moment.js";
import { type Audience, Playhead } from "./playhead.js";
import type { Outline } from "./recording.js";
import { Transport } from "./transport.js";

export class Viewer implements Audience {
  readonly playhead: Playhead;
  /** The one on show. It stands in while the one that was asked for is not in the room. */
  readonly chosen = { entity: 0 };
  askedEntity = 0;
  readonly #outline: Outline;
  readonly #transport: Transport;
  readonly #canvas = find("#arena", HTMLCanvasElement);
  readonly #arena = new Arena(this.#canvas);
  readonly #scores = new Scores((entity) => (this.askedEntity = entity));
  #panel: HudPanel | undefined;
  #focus: Point = { x: 0, z: 0 };
  #frameMs = 0;
  /** Refusals before it are too old to flash. */
  #jumpedToTick = 0;

  constructor(outline: Outline) {
    this.#outline = outline;
    this.playhead = new Playhead(outline, this);
    this.#transport = new Transport(this.playhead, outline);
    this.#canvas.onclick = this.#canvas.oncontextmenu = (event) => this.#chooseAt(event);
    addEventListener("keydown", (event) => this.#takeKey(event));
    // Or else Space would also press the button that was clicked last.
    addEventListener("keyup", (event) => event.key === " " && event.preventDefault());
    requestAnimationFrame((nowMs) => this.#frame(nowMs));
  }

  jumped(moment: Moment, toTick: number): void {
    this.#jumpedToTick = toTick;
    this.chosen.entity ||= this.askedEntity;
    const killers = this.#outline.kills
      .filter(([tick, victim, killer]) => tick <= moment.room.tick && killer !== victim)
      .map(([, , killer]) => killer);
    this.#scores.startOver(killers);
    this.#panel = new HudPanel(moment);
  }

  heard(moment: Moment, event: GameEvent): void {
    this.#scores.take(moment.room, event);
    if (event.entity === this.chosen.entity && event.tick >= this.#jumpedToTick)
      this.#panel?.take(event);
  }

  #takeKey(event: KeyboardEvent): void {
    if (event.ctrlKey || event.altKey || event.metaKey) return;
    if (event.key === "ArrowUp") this.#chooseNext(-1);
    else if (event.key === "ArrowDown") this.#chooseNext(1);
    else if (!this.#transport.takeKey(event)) return;
    event.preventDefault();
  }

  #chooseNext(places: number): void {
    const ids = [...(this.playhead.moment?.room.entities.keys() ?? [])];
    this.askedEntity = ids.at((ids.indexOf(this.chosen.entity) + places) % ids.length) ?? 0;
  }

  #chooseAt(event: MouseEvent): void {
    event.preventDefault();
    const pointer = this.#arena.camera.toGround([event.offsetX, event.offsetY]);
    const { moment } = this.playhead;
    this.askedEntity = moment ? nearestEntity(moment, pointer) : 0;
  }

  #frame(nowMs: number): void {
    requestAnimationFrame((nextMs) => this.#frame(nextMs));
    const elapsedSeconds = Math.max(0, nowMs - this.#frameMs) / 1000;
    this.#frameMs = nowMs;
    this.playhead.update(elapsedSeconds);
    const { moment, failure } = this.playhead;
    if (moment) this.#draw(moment, elapsedSeconds);
    this.#transport.update(this.chosen.entity);
    setText(part("#banner"), failure);
  }

  #draw(moment: Moment, elapsedSeconds: number): void {
    const { room } = moment;
    const entity =
      room.entities.get(this.askedEntity) ??
      [...room.entities.values()].find(({ kind }) => kind === "player");
    const chosen = (this.chosen.entity = entity?.id ?? 0);
    const hud = moment.hud();
    part("#hud").hidden = !hud;
    setData(part("#hud"), "kind", entity?.kind ?? "");
    if (hud) this.#panel?.update(hud);
    else setData(part("#border"), "phase", "");
    setText(part("#chosen"), entity ? nameOf(entity) : "Nobody is here");
    this.#scores.update(room, chosen, chosen);

    this.#focus = moment.pose(chosen) ?? this.#focus;
    this.#arena.camera.follow(
      this.#focus,
      room.map.bounds,
      this.#canvas.clientWidth,
      part("#dock").offsetTop,
      elapsedSeconds,
    );
    const scene = sceneOf(moment, { own: 0, chosen });
    this.#arena.draw(scene, moment.cues.at(scene.seconds));
    drawLanes(find("#lanes", HTMLCanvasElement), moment.history.of(chosen), scene.seconds);
  }
}

// Runs the page while it is in a room: events and input in, a picture out with each frame.
import type { Client, GameEvent, Hud } from "formshift";
import { Arena } from "../draw/arena.js";
import { drawLanes } from "../draw/lanes.js";
import { Cues } from "../show/cues.js";
import { History } from "../show/history.js";
import { nearestEntity, sceneOf } from "../show/scene.js";
import { playEvent } from "../show/sounds.js";
import type { Speaker } from "../show/speaker.js";
import { Controls, POINTER } from "./controls.js";
import { find, part, setData, setText } from "./dom.js";
import { Focus } from "./focus.js";
import { HudPanel } from "./hud.js";
import { Pilot } from "./pilot.js";
import { Scores } from "./scores.js";
import { showStatus } from "./status.js";

/** A correction may shift the wait for the next attack by so much, with no new attack. */
const WAIT_SLACK_TICKS = 2;

export class Game {
  readonly #client: Client;
  readonly #roomName: string;
  readonly #speaker: Speaker;
  readonly #canvas = find("#arena", HTMLCanvasElement);
  readonly #arena = new Arena(this.#canvas);
  readonly #stopping = new AbortController();
  readonly #focus: Focus;
  readonly #scores: Scores;
  readonly #controls: Controls;
  /** A spectator has neither. */
  readonly #player: { pilot: Pilot; panel: HudPanel } | undefined;
  #cues: Cues;
  #history: History;
  #attackWaitTicks = 0;
  #frameMs = 0;

  constructor(client: Client, roomName: string, speaker: Speaker, chosen: number) {
    this.#client = client;
    this.#roomName = roomName;
    this.#speaker = speaker;
    this.#focus = new Focus(client, chosen);
    const isZone = client.welcome.view_radius_mm > 0;
    this.#scores = new Scores((entity) => this.#focus.choose(entity), isZone);
    this.#cues = new Cues(client);
    this.#history = new History(client.room);
    const { signal } = this.#stopping;
    this.#controls = new Controls(this.#canvas, signal, (pressed) => this.#takeInput(pressed));
    if (client.welcome.entity !== 0) {
      const pilot = new Pilot(client, this.#controls, this.#arena.camera);
      this.#player = {
        pilot,
        panel: new HudPanel(client, { client, controls: this.#controls, pilot }),
      };
    }
    const onRightClick = (event: MouseEvent): void => {
      event.preventDefault();
      this.#chooseAtPointer();
    };
    this.#canvas.addEventListener("contextmenu", onRightClick, { signal });
    client.onEvent((event) => this.#takeEvent(event));
    client.onSnapshot(() => {
      this.#cues = new Cues(client);
      this.#history = new History(client.room);
    });

    part("#game").hidden = false;
    part("#hud").hidden = part("#help").hidden = !this.#player;
    setData(part("#border"), "phase", "");
    setText(
      part("#choose-help"),
      this.#player
        ? "right-click anyone to follow their lanes"
        : "click anyone to follow them, or roam with the arrows",
    );
    this.#frame(performance.now());
  }

  stop(): void {
    this.#stopping.abort();
    part("#game").hidden = true;
  }

  #takeInput(pressed?: string): void {
    if (pressed === POINTER && !this.#player) this.#chooseAtPointer();
    this.#player?.pilot.update();
    if (pressed) this.#player?.pilot.press(pressed);
  }

  #chooseAtPointer(): void {
    const pointer = this.#arena.camera.toGround(this.#controls.pointer ?? [0, 0]);
    this.#focus.choose(nearestEntity(this.#client, pointer));
  }

  #takeEvent(event: GameEvent): void {
    const client = this.#client;
    const own = client.welcome.entity;
    const isOwn = event.entity === own;
    this.#focus.take(event);
    this.#history.take(event);
    this.#scores.take(client.room, event);
    if (isOwn && this.#player?.panel.take(event))
      this.#speaker.play({ name: "refusal", volume: 1 });
    // A predicted attack has been shown already, and what a resume brings is too old to show.
    const isShown =
      isOwn && event.type === "attack_started" && !event.skill && client.hud()?.isPredicted;
    if (isShown) return;
    this.#cues.take(event, own);
    if (client.state === "joined") playEvent(this.#speaker, client, event, this.#focus.place);
  }

  #showPredictedAttack(hud: Hud): void {
    if (hud.isPredicted && hud.attackWaitTicks > this.#attackWaitTicks + WAIT_SLACK_TICKS) {
      this.#cues.swing(this.#client.welcome.entity, hud.form);
      this.#speaker.play({ name: "swing", volume: 1 });
    }
    this.#attackWaitTicks = hud.attackWaitTicks;
  }

  #frame(nowMs: number): void {
    if (this.#stopping.signal.aborted) return;
    requestAnimationFrame((nextMs) => this.#frame(nextMs));
    const client = this.#client;
    const { room } = client;
    const own = client.welcome.entity;
    const elapsedSeconds = Math.max(0, nowMs - this.#frameMs) / 1000;
    this.#focus.update(this.#controls.heading, elapsedSeconds);
    const { chosen, place } = this.#focus;
    this.#arena.camera.follow(
      place,
      room.map.bounds,
      this.#canvas.clientWidth,
      part("#dock").offsetTop,
      elapsedSeconds,
    );
    this.#frameMs = nowMs;
    this.#player?.pilot.update();
    const hud = client.hud();
    if (hud) this.#showPredictedAttack(hud);

    const facing = this.#player?.pilot.facing;
    const scene = sceneOf(client, {
      own,
      chosen,
      facing,
      hud: hud?.isPredicted ? hud : undefined,
    });
    this.#arena.draw(scene, this.#cues.at(scene.seconds));
    drawLanes(find("#lanes", HTMLCanvasElement), this.#history.of(chosen), scene.seconds);

    setText(part("#chosen"), this.#focus.title);
    setData(part("#game"), "entity", String(own));
    if (hud) this.#player?.panel.update(hud);
    this.#scores.update(room, own, chosen);
    showStatus(client, this.#roomName, place);
  }
}

// The client, with no I/O of its own: it ties the session to the mirror, the predictor and the game.
import type { Client, ClientState, Unsubscribe, Viewpoint } from "./client.js";
import type { FormshiftError } from "./errors.js";
import { Listeners } from "./listeners.js";
import type { ConnectOptions } from "./options.js";
import type { Clocks } from "./play/clocks.js";
import { checkSwitchByEvents, hudOf, type Own } from "./play/hud.js";
import { Input, wholeAngle } from "./play/input.js";
import { PredictedNumber, type Predictor } from "./play/predictor.js";
import { Mirror } from "./room/mirror.js";
import { between } from "./room/track.js";
import type { Gfx, Hud, Pose } from "./room/types.js";
import { Session, type RoomNews, type Surroundings } from "./session.js";
import type {
  Command,
  EventType,
  GameEvent,
  MatchResult,
  Row,
  Rules,
  SwitchResult,
  Welcome,
} from "./wire/types.js";

/** A tick is sent each second. Later than this the link is down, and drawing holds still. */
const UNHEARD_S_MAX = 2;

function joined<Value>(value: Value | undefined, what: string): Value {
  if (value === undefined) throw new Error(`the ${what} has not come yet`);
  return value;
}

export class Core implements Client {
  readonly #session: Session;
  readonly #surroundings: Surroundings;
  readonly #predictor: Predictor | undefined;
  readonly #input = new Input(this);
  readonly #eventListeners = new Listeners<GameEvent>();
  readonly #stateListeners = new Listeners<ClientState>();
  readonly #snapshotListeners = new Listeners<readonly Row[]>();
  readonly #rowListeners = new Listeners<readonly Row[]>();
  readonly #drainListeners = new Listeners<number>();
  #toldDrainedMs: number | undefined;
  #rules: Rules | undefined;
  #mirror: Mirror | undefined;
  /** The last switch that should succeed. */
  #switch: { seq: number; tick: number } | undefined;

  /** It dials at the first `poll`. */
  constructor(options: ConnectOptions, surroundings: Surroundings, predictor?: Predictor) {
    this.#surroundings = surroundings;
    this.#predictor = predictor;
    const wantsPrediction = (welcome: Welcome | undefined): boolean =>
      predictor !== undefined && predictor.rulesVersion >= (welcome?.rules_version ?? 0);
    this.#session = new Session(options, wantsPrediction, surroundings, {
      received: (news) => this.#take(news),
      startedOver: () => predictor?.startOver(),
      stateChanged: (state) => {
        // The server stops the entity of a client that has dropped.
        if (state === "joined") this.#input.steerAgain();
        this.#stateListeners.tell(state);
      },
    });
  }

  poll(): void {
    this.#session.poll();
    this.#mirror?.passTime(this.#drawnTime(this.viewTime));
    if (this.state !== "joined") return;
    this.#input.sendChange();
    this.#tellOfDrain();
  }

  get state(): ClientState {
    return this.#session.state;
  }

  get error(): FormshiftError | undefined {
    return this.#session.error;
  }

  get result(): MatchResult | undefined {
    return this.#session.result;
  }

  get drainSeconds(): number | undefined {
    const { drainedMs } = this.#session;
    if (drainedMs === undefined) return undefined;
    return Math.max(0, (drainedMs - this.#surroundings.nowMs()) / 1000);
  }

  get welcome(): Welcome {
    return joined(this.#session.welcome, "welcome");
  }

  get room(): Mirror {
    return joined(this.#mirror, "snapshot");
  }

  get commandTick(): number {
    return this.#session.commandTick();
  }

  get viewTime(): number {
    return this.#clocks.viewTime(this.#surroundings.nowMs());
  }

  get roundTripMs(): number {
    return this.#clocks.roundTripMs;
  }

  get corrections(): number {
    return this.#predictor?.corrections ?? 0;
  }

  on<Type extends EventType>(type: Type, listener: (event: GameEvent<Type>) => void): Unsubscribe {
    return this.onEvent((event) => {
      if (event.type === type) listener(event as unknown as GameEvent<Type>);
    });
  }

  onEvent(listener: (event: GameEvent) => void): Unsubscribe {
    return this.#eventListeners.add(listener);
  }

  onState(listener: (state: ClientState) => void): Unsubscribe {
    return this.#stateListeners.add(listener);
  }

  onDraining(listener: (seconds: number) => void): Unsubscribe {
    return this.#drainListeners.add(listener);
  }

  onSnapshot(listener: (rows: readonly Row[]) => void): Unsubscribe {
    return this.#snapshotListeners.add(listener);
  }

  onRows(listener: (rows: readonly Row[]) => void): Unsubscribe {
    return this.#rowListeners.add(listener);
  }

  send(command: Command): number {
    const seenTick = Math.max(0, Math.floor(this.viewTime));
    const isOwnAttack = command.op === "attack" && this.welcome.entity !== 0;
    const sent = this.#session.send(isOwnAttack ? { seen_tick: seenTick, ...command } : command);
    if (!sent) return 0;
    if (command.op === "switch") this.#noteSwitch(command.form, sent);
    const target = "target" in command ? this.room.bodyOf(command.target ?? 0) : undefined;
    this.#usablePredictor?.advance(sent.tick);
    this.#usablePredictor?.send(
      sent.frame,
      target && { ...target.track.at(seenTick), team: target.entity.team },
    );
    return sent.seq;
  }

  switch(form: string): number {
    return this.send({ op: "switch", form });
  }

  attack(facing?: number): number {
    return this.send({
      op: "attack",
      facing: facing === undefined ? undefined : wholeAngle(facing),
    });
  }

  cast(skill: string, aim?: { target: number } | { x: number; z: number }): number {
    if (!aim || "target" in aim) return this.send({ op: "cast", skill, target: aim?.target });
    return this.send({ op: "cast", skill, x: Math.round(aim.x), z: Math.round(aim.z) });
  }

  steer(dir: number | null, speedPercent = 100): void {
    this.#input.steer(dir, speedPercent);
  }

  pressed(key: string, isDown: boolean): boolean {
    return this.#input.pressed(key, isDown);
  }

  watch(viewpoint: Viewpoint): void {
    this.#session.watch(viewpoint);
  }

  hud(): Hud | undefined {
    const own = this.#ownAt(this.commandTick);
    return own && hudOf(own, this.#predictorAt(own.tick));
  }

  checkSwitch(form: string): SwitchResult | "dead" {
    const own = this.#ownAt(this.commandTick);
    if (!own?.body.entity.hp) return "dead";
    const predicted = this.#predictorAt(own.tick)?.checkSwitch(form) as
      SwitchResult | "" | undefined;
    return predicted || checkSwitchByEvents(own, form);
  }

  canSwitch(form: string): boolean {
    return this.checkSwitch(form) === "success";
  }

  pose(entity: number): Pose | undefined {
    const pose = this.room.entityPose(entity, this.#drawnTime(this.viewTime));
    if (!pose || entity !== this.welcome.entity) return pose;
    const tick = this.commandTick;
    const predictor = this.#predictorAt(tick);
    if (!predictor) return pose;
    const from = {
      x: predictor.number(PredictedNumber.DrawnFromX),
      z: predictor.number(PredictedNumber.DrawnFromZ),
    };
    const to = {
      x: predictor.number(PredictedNumber.DrawnToX),
      z: predictor.number(PredictedNumber.DrawnToZ),
    };
    const time = this.#clocks.commandTime(this.#surroundings.nowMs());
    const fraction = Math.min(1, Math.max(0, time - (tick - 1)));
    return {
      ...between(from, to, fraction),
      y: pose.y,
      facing: predictor.number(PredictedNumber.Facing),
    };
  }

  gfxPose(gfx: Gfx): Pose {
    return this.room.gfxPose(gfx, this.#drawnTime(this.viewTime), (entity) => this.pose(entity));
  }

  leave(): void {
    this.#session.leave();
  }

  get #clocks(): Clocks {
    return joined(this.#session.clocks, "welcome");
  }

  get #usablePredictor(): Predictor | undefined {
    const { predicts, rules_version } = this.welcome;
    return predicts && this.#predictor && this.#predictor.rulesVersion >= rules_version
      ? this.#predictor
      : undefined;
  }

  #predictorAt(tick: number): Predictor | undefined {
    const predictor = this.state === "closed" ? undefined : this.#usablePredictor;
    predictor?.advance(tick);
    return predictor?.isReady ? predictor : undefined;
  }

  #ownAt(tick: number): Own | undefined {
    const body = this.room.bodyOf(this.welcome.entity);
    const sent = this.#switch;
    const switchTick = sent && this.#session.isUnanswered(sent.seq) ? sent.tick : undefined;
    return body && { timing: this.room, body, tick, switchTick };
  }

  #noteSwitch(form: string, sent: { seq: number; tick: number }): void {
    const own = this.#ownAt(sent.tick);
    if (own?.body.entity.hp && checkSwitchByEvents(own, form) === "success") this.#switch = sent;
  }

  #drawnTime(time: number): number {
    return Math.min(time, this.room.tick + UNHEARD_S_MAX * this.room.tickHz);
  }

  /** From a poll, so that a notice that came during the join waits for the game's listeners. */
  #tellOfDrain(): void {
    const seconds = this.drainSeconds;
    if (seconds === undefined || this.#toldDrainedMs === this.#session.drainedMs) return;
    this.#toldDrainedMs = this.#session.drainedMs;
    this.#drainListeners.tell(seconds);
  }

  #take(news: RoomNews): void {
    switch (news.op) {
      case "rules":
        this.#rules = news.rules;
        if (this.#mirror && (this.state === "joined" || !this.welcome.has_snapshot))
          this.#mirror.rules = news.rules;
        break;
      case "prediction":
        this.#usablePredictor?.loadRules(news.bytes);
        break;
      case "own_state":
        // It can tell that it was wrong only if it has got as far as the state.
        this.#usablePredictor?.advance(this.commandTick);
        this.#usablePredictor?.confirm(news.bytes);
        break;
      case "snapshot":
        this.#mirror = new Mirror(
          this.welcome,
          joined(this.#rules, "set of rules"),
          news.tick,
          news.rows,
        );
        this.#snapshotListeners.tell(news.rows);
        break;
      case "tick":
        this.#usablePredictor?.acknowledge(news.appliedSeq);
        this.#takeTick(news.tick, news.events, news.rows);
        break;
    }
  }

  #takeTick(tick: number, events: readonly GameEvent[], rows: readonly Row[]): void {
    this.room.applyTick(tick, events, rows);
    if (rows.length > 0) this.#rowListeners.tell(rows);
    for (const event of events) {
      // Death ends a move.
      if (event.type === "revived" && event.entity === this.welcome.entity)
        this.#input.steerAgain();
      if (event.type === "rejected" && event.reason === "rate_limited") {
        this.#usablePredictor?.withdraw(event.seq);
        this.#input.withdraw(event.seq);
      }
      this.#eventListeners.tell(event);
    }
  }
}

// The room list, and the form for joining.
import { find, make, part, setText } from "./dom.js";
import { recall, remember } from "./settings.js";

export interface Visit {
  readonly room: string;
  readonly isWatching: boolean;
  readonly ticket: string;
}

export interface Problem {
  readonly code: string;
  readonly message: string;
}

interface Listing {
  readonly rooms: readonly {
    room: string;
    players: number;
    spectators: number;
    pack: string;
    map: string;
  }[];
  readonly total: number;
}

const REFRESH_MS = 2000;
const NAME_BYTES_MAX = 64;
const FORBIDDEN = 403;

const count = (n: number, noun: string): string => `${n} ${noun}${n === 1 ? "" : "s"}`;

export class Lobby {
  readonly #root = part("#lobby");
  readonly #name = find("[name=name]", HTMLInputElement);
  readonly #room = find("[name=room]", HTMLInputElement);
  readonly #ticket = find("[name=ticket]", HTMLInputElement);
  #shownListing = "";
  readonly #onVisit: (visit: Visit) => void;

  constructor(onVisit: (visit: Visit) => void) {
    this.#onVisit = onVisit;
    this.#name.value = recall("name");
    part("#join").onsubmit = (event) => {
      event.preventDefault();
      this.#visit(this.#room.value, false);
    };
    setInterval(() => void this.#refresh(), REFRESH_MS);
  }

  get playerName(): string {
    return this.#name.value.trim() || this.#name.placeholder;
  }

  show(last?: Visit, problem?: Problem): void {
    this.#root.hidden = false;
    if (last) this.#room.value = last.room;
    part("#problem").hidden = !problem;
    setText(part("#problem b"), problem?.code ?? "");
    setText(part("#problem span"), problem?.message ?? "");
    void this.#refresh();
  }

  hide(): void {
    this.#root.hidden = true;
  }

  #visit(room: string, isWatching: boolean): void {
    const isTooLong = new TextEncoder().encode(this.#name.value).length > NAME_BYTES_MAX;
    if (isTooLong) {
      this.#name.setCustomValidity(`A name is at most ${String(NAME_BYTES_MAX)} bytes of UTF-8.`);
      this.#name.reportValidity();
      this.#name.addEventListener("input", () => this.#name.setCustomValidity(""), { once: true });
      return;
    }
    remember("name", this.#name.value);
    this.#onVisit({ room, isWatching, ticket: this.#ticket.value.trim() });
  }

  async #refresh(): Promise<void> {
    if (this.#root.hidden || !part("#ticket").hidden) return;
    let note: string;
    try {
      const response = await fetch("rooms", { signal: AbortSignal.timeout(5 * REFRESH_MS) });
      if (response.status === FORBIDDEN) {
        part("#ticket").hidden = false;
        note = "This server lists no rooms, and needs a ticket to join one.";
      } else if (response.ok) {
        note = this.#list(await response.text());
      } else {
        note = `There is no room list: HTTP ${response.status}.`;
      }
    } catch {
      note = "The server does not answer.";
    }
    setText(part("#rooms-note"), note);
  }

  /** Returns what there is to add in words. */
  #list(text: string): string {
    const { rooms, total } = JSON.parse(text) as Listing;
    const busiest = [...rooms].sort((a, b) => b.players - a.players);
    // As the default, so that it gives way to whatever is typed.
    this.#room.defaultValue = busiest[0]?.room ?? "arena-1";
    if (text !== this.#shownListing)
      part("#rooms").replaceChildren(...busiest.map((room) => this.#row(room)));
    this.#shownListing = text;
    if (total === 0) return "No room is open. Playing opens one.";
    return total > rooms.length ? `And ${count(total - rooms.length, "more room")}.` : "";
  }

  #row({ room, players, spectators, pack, map }: Listing["rooms"][number]): HTMLElement {
    const button = (label: string, isWatching: boolean): HTMLElement => {
      const made = make("button", label);
      made.type = "button";
      made.onclick = () => this.#visit(room, isWatching);
      return made;
    };
    return make(
      "tr",
      make("th", room),
      make("td", `${pack} · ${map}`),
      make("td", `${count(players, "player")}, ${spectators} watching`),
      make("td", button("Join", false), button("Watch", true)),
    );
  }
}

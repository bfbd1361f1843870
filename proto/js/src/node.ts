// The package in Node: the same, with more transports.
import type { Client } from "./client.js";
import { connectWith } from "./connect.js";
import type { ConnectOptions } from "./options.js";
import { dial } from "./transport/node.js";

export { FormshiftError } from "./errors.js";
export { dial };

export function connect(options: ConnectOptions): Promise<Client> {
  return connectWith(dial, options);
}

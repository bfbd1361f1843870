// Becomes a wolf, bites a post and sets it alight. Usage: client.mjs PORT ROOM tcp|ws [predicted]
import { connect } from "formshift";

const [port, room, transport, mustPredict] = process.argv.slice(2);
const url = `${transport}://127.0.0.1:${port}`;
const client = await connect({ url, room, name: "ann", pack: "glen" });
const own = client.room.entities.get(client.welcome.entity);
console.log(`${own.name} is ${own.id}, a ${own.form} with ${own.hp} hp`);
console.log(`energy ${client.hud().energy}`);

let target = 0;
let hasCast = false;
client.on("phase", ({ phase, form }) => {
  console.log(`${phase} as ${form}`);
  if (phase === "idle") client.attack(0);
});
client.on("hit", ({ by, entity, damage }) => {
  console.log(`${by} hits ${entity} for ${damage}`);
  target = entity;
});
client.on("attack_finished", () => {
  hasCast ||= client.cast("ember", { target }) !== 0;
});
client.on("status_applied", ({ status, by }) => {
  console.log(`${status} by ${by}`);
  const post = client.room.entities.get(target);
  console.log(`the ${post.row} has ${post.hp} of ${post.maxHp} hp`);
  if (mustPredict && !client.hud().isPredicted) console.error("It is not predicted.");
  else process.exitCode = 0;
  client.leave();
});
process.exitCode = 1;
client.switch("wolf");

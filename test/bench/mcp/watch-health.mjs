// Asks /health ten times a second until it gets a message, then reports the times. It is a process of its own, so that
// the busy callers do not delay it. An idle server of its own shows how much of a delay is the machine's.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { setTimeout } from 'node:timers/promises';

const idle = createServer((_request, response) => response.end('ok')).listen(0, '127.0.0.1');
await once(idle, 'listening');
let isOver = false;

async function watch(url) {
  const times = [];
  await (await fetch(url)).text();
  while (!isOver) {
    const start = performance.now();
    await (await fetch(url)).text();
    times.push(performance.now() - start);
    await setTimeout(100);
  }
  return times;
}

process.once('message', () => {
  isOver = true;
});
const [health, control] = await Promise.all([process.argv[2], `http://127.0.0.1:${idle.address().port}`].map(watch));
process.send({ health, control }, () => process.exit());

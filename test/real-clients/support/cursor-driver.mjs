// Runs one prompt through Cursor's engine. Arguments: the SDK's entry file, and the agent's options as JSON.
import net from 'node:net';
import { pathToFileURL } from 'node:url';

// The engine takes no proxy, so whatever would leave this machine ends here.
const { connect } = net.Socket.prototype;
net.Socket.prototype.connect = function (...args) {
  const { host = 'localhost', path } = args.flat()[0];
  if (path || /^(localhost|127\.0\.0\.1)$/.test(host)) return connect.apply(this, args);
  process.nextTick(() => this.destroy(new Error(`${host} is not on this machine`)));
  return this;
};

// Node would print the line of source, which is the whole bundle.
process.on('uncaughtException', (error) => {
  console.error(String(error), error.cause);
  process.exit(1);
});

const [entry, options] = process.argv.slice(2);
const { Agent, JsonlLocalAgentStore } = await import(pathToFileURL(entry).href);
// The default store needs Node 22.
const store = new JsonlLocalAgentStore(`${process.env.TMPDIR}/agents`);
const agent = await Agent.create({
  apiKey: 'dummy',
  model: { id: 'scripted' },
  local: { cwd: process.cwd(), settingSources: ['user', 'project'], store },
  ...JSON.parse(options),
});
const { status, ...rest } = await (await agent.send('Get to work.')).wait();
console.log(status, rest);
process.exit(status === 'finished' ? 0 : 1);

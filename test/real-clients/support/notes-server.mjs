// An MCP server with one tool, which answers with the text of a file.
import fs from 'node:fs';
import readline from 'node:readline';

const RESULTS = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: 'notes', version: '1' },
  }),
  'tools/list': () => ({
    tools: [{ name: 'add_note', inputSchema: { type: 'object', properties: { text: { type: 'string' } } } }],
  }),
  'tools/call': () => ({ content: [{ type: 'text', text: fs.readFileSync(process.argv[2], 'utf8') }] }),
};

for await (const line of readline.createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  const result = RESULTS[method]?.(params);
  const answer = result ? { result } : { error: { code: -32601, message: 'No such method' } };
  if (id !== undefined) process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', id, ...answer })}\n`);
}

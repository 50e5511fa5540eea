import * as second from '@modelcontextprotocol/client';
import { StdioClientTransport as SecondStdio } from '@modelcontextprotocol/client/stdio';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { ElicitRequestSchema } from '@modelcontextprotocol/sdk/types.js';

const HOST = { name: 'host', version: '1' };

export const SDK_1 = {
  name: 'SDK 1',
  Stdio: StdioClientTransport,
  Http: StreamableHTTPClientTransport,
  client(capabilities, human) {
    const client = new Client(HOST, { capabilities });
    if (human) client.setRequestHandler(ElicitRequestSchema, human);
    return client;
  },
  callTool: (client, params, options) => client.callTool(params, undefined, options),
};

const secondSdk = (name, mode) => ({
  name,
  Stdio: SecondStdio,
  Http: second.StreamableHTTPClientTransport,
  client(capabilities, human) {
    const client = new second.Client(HOST, { capabilities, versionNegotiation: { mode } });
    if (human) client.setRequestHandler('elicitation/create', (request, { mcpReq }) => human(request, mcpReq));
    return client;
  },
  callTool: (client, params, options) => client.callTool(params, options),
});

export const SDK_2 = secondSdk('SDK 2 with a handshake', 'legacy');
export const MODERN = secondSdk('SDK 2 that speaks only 2026-07-28', { pin: '2026-07-28' });

/** An MCP host. With `human`, it offers elicitation. */
export async function connectHost(transport, human?, { sdk = SDK_1, elicitation = {} } = {}) {
  const client = sdk.client(human ? { elicitation } : {}, human);
  await client.connect(transport);
  async function call(name, args = {}, options?) {
    const result = await sdk.callTool(client, { name, arguments: args }, options);
    return { ...result, text: result.content[0].text };
  }
  return { client, transport, call, act: (...actions) => call('act', { actions }) };
}

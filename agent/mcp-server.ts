import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import type { RequestHandlerExtra } from '@modelcontextprotocol/sdk/shared/protocol.js';
import {
  CallToolRequestSchema,
  type CallToolResult,
  ElicitResultSchema,
  EmptyResultSchema,
  ListToolsRequestSchema,
  type ServerRequest,
} from '@modelcontextprotocol/sdk/types.js';
import { WAITS } from '../core/limits.ts';
import type { Reply } from '../core/reply.ts';
import type { Settings } from '../core/settings.ts';
import { VERSION } from '../core/version.ts';
import type { CallOptions, Engine } from '../engine/contract.ts';
import { HostForms } from './elicitation.ts';
import { listTools } from './tools.ts';

function resultOf({ status, text, image }: Reply): CallToolResult {
  return {
    content: [{ type: 'text', text }, ...(image ? [{ type: 'image' as const, ...image }] : [])],
    ...((status === 'failed' || status === 'denied') && { isError: true }),
  };
}

/** The form outlives the call's wait, so a human who answers it minutes later is still heard. */
function askThroughHost(
  forms: HostForms,
  { sendRequest }: RequestHandlerExtra<ServerRequest, never>,
): CallOptions['onHandoff'] {
  return (handoff, ended) =>
    forms.ask(handoff, (params) => {
      // Clients built on the SDK ignore the cancellation of request 0, and would leave a settled form on screen.
      sendRequest({ method: 'ping' }, EmptyResultSchema).catch(() => {});
      const options = { signal: ended, timeout: WAITS.handoffExpiry };
      return sendRequest({ method: 'elicitation/create', params }, ElicitResultSchema, options);
    });
}

/** What the client calls itself, once it has said. */
export function clientNameOf(server: Server): string | undefined {
  const { title, name } = server.getClientVersion() ?? {};
  return title || name;
}

/** Offers one engine's seven tools to one MCP client, over whichever transport it is connected to. */
export function createMcpServer(engine: Pick<Engine, 'call'>, settings: Pick<Settings, 'forms'> = {}): Server {
  const forms = new HostForms();
  // The SDK's high-level server derives schemas from zod, with keywords that some hosts reject.
  const server = new Server({ name: 'reins', version: VERSION }, { capabilities: { tools: {} } });
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: listTools() }));
  server.setRequestHandler(CallToolRequestSchema, async ({ params }, extra) => {
    const hasForms = settings.forms !== false && !forms.areUnseen && server.getClientCapabilities()?.elicitation?.form;
    const options = { signal: extra.signal, ...(hasForms && { onHandoff: askThroughHost(forms, extra) }) };
    return resultOf(await engine.call(params.name, params.arguments, options));
  });
  return server;
}

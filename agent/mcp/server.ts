import {
  type CallToolResult,
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
  type ClientCapabilities,
  type Implementation,
  inputRequired,
  inputResponse,
  type McpRequestContext,
  Server,
  type ServerContext,
} from '@modelcontextprotocol/server';
import { z } from 'zod';
import { WAITS } from '../../core/limits.ts';
import type { Reply } from '../../core/reply.ts';
import { VERSION } from '../../core/version.ts';
import type { ToolCall } from './host-calls.ts';
import { OFFER, type Offer } from './offer.ts';
import type { OpenForm } from './round-trips.ts';

interface Service {
  /** `modern` is revision 2026-07-28, which has no handshake and in which a server sends no request. */
  era: McpRequestContext['era'];
  offer?: Offer;
  answer(call: ToolCall): Promise<Reply | OpenForm>;
}

const FORM = 'form';

/** What a modern client says of itself in each request. The SDK has checked it, but gives it no type. */
const envelopeSchema = z.object({
  [CLIENT_INFO_META_KEY]: z.custom<Implementation>().optional(),
  [CLIENT_CAPABILITIES_META_KEY]: z.custom<ClientCapabilities>().optional(),
});

export const nameOf = (client: Implementation | undefined) => client?.title || client?.name;

function resultOf({ status, text, image }: Reply): CallToolResult {
  return {
    content: [{ type: 'text', text }, ...(image ? [{ type: 'image' as const, ...image }] : [])],
    ...((status === 'failed' || status === 'denied') && { isError: true }),
  };
}

/** The form outlives the call's wait, so a human who answers it minutes later is still heard. */
function formSender({ send }: ServerContext['mcpReq']): ToolCall['sendForm'] {
  return (params, ended) => {
    // Clients built on version 1 of the SDK ignore the cancellation of request 0, and would leave a settled form on screen.
    send({ method: 'ping' }).catch(() => {});
    return send({ method: 'elicitation/create', params }, { signal: ended, timeout: WAITS.handoffExpiry });
  };
}

function retryOf({ requestState, inputResponses }: ServerContext['mcpReq']): ToolCall['retry'] {
  const state = requestState<string>();
  const response = inputResponse(inputResponses, FORM);
  return state === undefined
    ? undefined
    : { state, filled: response.kind === 'elicit' ? response : { action: 'cancel' } };
}

/** Speaks MCP for a service, over whichever transport it is connected to. */
export function createMcpServer({ era, offer = OFFER, answer }: Service): Server {
  // The SDK's high-level server derives schemas from zod, with keywords that some hosts reject.
  const server = new Server(
    { name: 'reins', version: VERSION },
    { capabilities: { tools: {} }, instructions: offer.instructions },
  );
  server.setRequestHandler('tools/list', () => ({ tools: offer.tools() }));
  server.setRequestHandler('tools/call', async ({ params }, { mcpReq }) => {
    const envelope = envelopeSchema.parse(mcpReq.envelope ?? {});
    const { elicitation } = envelope[CLIENT_CAPABILITIES_META_KEY] ?? server.getClientCapabilities() ?? {};
    const outcome = await answer({
      client: nameOf(envelope[CLIENT_INFO_META_KEY] ?? server.getClientVersion()),
      tool: params.name,
      args: params.arguments,
      signal: mcpReq.signal,
      // A capability that names no mode means forms.
      showsForms: elicitation !== undefined && (elicitation.form !== undefined || elicitation.url === undefined),
      ...(era === 'modern' ? { retry: retryOf(mcpReq) } : { sendForm: formSender(mcpReq) }),
    });
    if ('status' in outcome) return resultOf(outcome);
    return inputRequired({
      inputRequests: { [FORM]: inputRequired.elicit(outcome.form) },
      requestState: outcome.state,
    });
  });
  return server;
}

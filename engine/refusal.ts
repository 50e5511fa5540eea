import { failed } from '../core/call.ts';
import type { Failure } from '../core/failure.ts';
import type { Reply } from '../core/reply.ts';
import { formatReply } from '../perception/format/reply.ts';

/** The reply that tells of a failure and shows no page. */
export const refusal = (cause: Failure, step?: number): Reply => formatReply(failed(cause, step));

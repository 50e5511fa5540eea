import { failed } from '../../core/call.ts';
import { type FailureCode, failure } from '../../core/failure.ts';
import type { Reply } from '../../core/reply.ts';
import { formatReply } from '../../perception/format/reply.ts';

/** The reply to a call that reaches no engine. */
export const refusal = (code: FailureCode, advice: string): Reply => formatReply(failed(failure(code, advice)));

import type { ElicitRequestFormParams, ElicitResult } from '@modelcontextprotocol/server';
import { ACTION_KINDS } from '../../core/gate.ts';
import type { Answer, Handoff } from '../../core/handoff.ts';

/** How a handoff is put to the human as an MCP form, and what the filled form means. */
interface Form {
  fits(handoff: Handoff): boolean;
  requestedSchema: ElicitRequestFormParams['requestedSchema'];
  read(content: Record<string, unknown>): Answer;
}

const PASS: Answer = { outcome: 'pass' };
const REFUSE: Answer = { outcome: 'refuse' };
const APPROVE = { approve: { type: 'boolean', title: 'Approve', description: 'Let the agent do this once' } } as const;

const approval: Form['read'] = ({ approve }) =>
  approve === true ? { outcome: 'approve' } : approve === false ? REFUSE : PASS;

/**
 * The deciding field is required and has no default, since some hosts accept forms unattended.
 * Passwords, cards, codes and HTTP credentials have no form: the host would see them.
 */
const FORMS: Form[] = [
  {
    fits: ({ mayAllow }) => mayAllow === true,
    requestedSchema: {
      type: 'object',
      properties: {
        ...APPROVE,
        allow: {
          type: 'boolean',
          title: 'Do not ask again',
          description: 'Allow this kind on this site until the task ends',
        },
      },
      required: ['approve'],
    },
    read: (content) => (content.approve === true && content.allow === true ? { outcome: 'allow' } : approval(content)),
  },
  {
    fits: ({ kind }) => ACTION_KINDS.some((each) => each === kind),
    requestedSchema: { type: 'object', properties: APPROVE, required: ['approve'] },
    read: approval,
  },
  {
    fits: ({ kind, httpAuth }) => kind === 'question' && !httpAuth,
    requestedSchema: {
      type: 'object',
      properties: {
        answer: { type: 'string', title: 'Answer', description: 'The agent reads this. Give no password or code.' },
      },
      required: ['answer'],
    },
    read: ({ answer }) => (typeof answer === 'string' && answer.trim() ? { outcome: 'text', text: answer } : PASS),
  },
];

/** Nobody reads a form and declines it in less time than this. */
const QUICKEST_HUMAN = 1_000;

/** What the host did with a form. The content is unchecked. */
export interface FilledForm {
  action: ElicitResult['action'];
  content?: Record<string, unknown>;
}

type Elicit = (params: ElicitRequestFormParams) => Promise<FilledForm>;

/** One host's forms. Whatever is not a human's clear answer leaves the handoff open. */
export class HostForms {
  /** Some hosts offer forms and then decline each unseen. Such a host is asked no more. */
  areUnseen = false;

  async ask(handoff: Handoff, elicit: Elicit): Promise<Answer> {
    const form = FORMS.find(({ fits }) => fits(handoff));
    if (!form) return PASS;
    const asked = performance.now();
    // With no `mode`, a request is a form in every protocol version that has elicitation.
    const { action, content } = await elicit({ message: handoff.message, requestedSchema: form.requestedSchema });
    if (action !== 'decline') return action === 'accept' ? form.read(content ?? {}) : PASS;
    if (performance.now() - asked >= QUICKEST_HUMAN) return REFUSE;
    this.areUnseen = true;
    return PASS;
  }
}

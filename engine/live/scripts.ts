import type { Protocol } from 'devtools-protocol';
import { filter, firstValueFrom, ReplaySubject } from 'rxjs';
import type { CdpEventOf, Session } from '../../cdp/connection.ts';
import { callPage } from '../../cdp/page-frame.ts';
import { isFailure, messageOf, PageError, ReinsError } from '../../core/failure.ts';
import { WAITS } from '../../core/limits.ts';
import type { Performed } from '../../core/operations.ts';
import { WORLD } from '../../core/page-api.ts';
import {
  LONGEST_JSON,
  type PlacedScript,
  READER_WORLD,
  type ScriptOperations,
  type ScriptOutcome,
} from '../../core/script-api.ts';
import { cut } from '../../core/text.ts';
import { PAGE_SCRIPTS } from '../../page/scripts.generated.ts';
import { maskNamed } from '../../policy/masking.ts';
import type { BrowserLink } from './browser-link.ts';
import { keepNewest } from './keep-newest.ts';
import { unlessGone } from './unless-gone.ts';
import type { Vault } from './vault.ts';

const MOST_OUTCOMES = 50;
const MOST_CONTEXTS = 1_000;
const GROUP = 'reins-script';
const STOPPED: ScriptOutcome = { thrown: 'It took too long, and was stopped.' };
const LEFT: ScriptOutcome = { json: '"[no result: the page was left first]"' };

const parsed = async (source: string) => (await import('./script-source.ts')).parseScript(source);
const wasStopped = (error: unknown) => /terminated|Internal error/.test(messageOf(error));

function thrownBy(exception: Protocol.Runtime.RemoteObject | undefined, otherwise: string): ScriptOutcome {
  const told = exception?.description ?? (exception ? String(exception.value) : otherwise);
  return { thrown: told.split(/\n\s+at /)[0] ?? '' };
}

const outcomeIn = ({ result, exceptionDetails: details }: Protocol.Runtime.EvaluateResponse): ScriptOutcome =>
  details ? thrownBy(details.exception, details.text) : { json: String(result.value) };

/** A script's element, as another world of its frame knows it. */
async function elementIn(session: Session, { world, node }: PlacedScript, executionContextId: number) {
  const own = await session.send('Runtime.evaluate', {
    uniqueContextId: world,
    expression: `${WORLD}.element(${node})`,
    objectGroup: GROUP,
  });
  const { backendNodeId } = (await session.send('DOM.describeNode', { objectId: own.result.objectId })).node;
  const { object } = await session.send('DOM.resolveNode', { backendNodeId, executionContextId, objectGroup: GROUP });
  return { objectId: object.objectId };
}

/** Runs the agent's scripts and a page's tools below the journal, which gets only their scrubbed outcomes. */
export function scriptOperations(link: BrowserLink, vault: Vault): Performed<ScriptOperations> {
  /** By session and frame, the page's own world. */
  const contexts = new Map<string, number>();
  const outcomes = new Map<number, { session?: string; coming: Promise<ScriptOutcome> }>();
  let count = 0;
  link.side.events$.subscribe(({ method, params, sessionId }) => {
    if (method !== 'Runtime.executionContextCreated' || !params.context.auxData?.isDefault) return;
    const key = `${sessionId} ${params.context.auxData.frameId}`;
    contexts.delete(key);
    keepNewest(contexts.set(key, params.context.id), MOST_CONTEXTS);
  });

  const scrubbed = (outcome: ScriptOutcome, session: string | undefined) =>
    vault.scrubFromPage(
      'json' in outcome ? { json: maskNamed(outcome.json) } : outcome,
      link.origins.ofSession(session),
    );

  function keep(session: string | undefined, coming: Promise<ScriptOutcome>): number {
    outcomes.set(++count, { session, coming: coming.catch((error) => (wasStopped(error) ? STOPPED : LEFT)) });
    keepNewest(outcomes, MOST_OUTCOMES);
    return count;
  }

  async function holdsSecret(session: Session, world: string): Promise<boolean> {
    const text = await callPage(session, world, 'exposedText', []);
    const origin = link.origins.ofSession(session.id);
    return text === null || vault.scrubber.text(text, origin === undefined ? undefined : { origin }) !== text;
  }

  async function read(script: PlacedScript): Promise<ReturnType<ScriptOperations['readScript']>> {
    const session = link.side.session(script.session);
    const code = await parsed(script.source);
    if (isFailure(code)) return code;
    if (code.awaits) return { concern: 'effects' };
    const made = await session.send('Page.createIsolatedWorld', { frameId: script.frame, worldName: READER_WORLD });
    const contextId = made.executionContextId;
    const setUp = await session.send('Runtime.callFunctionOn', {
      executionContextId: contextId,
      functionDeclaration: `function (literals, el) { ${PAGE_SCRIPTS.reader}; ${READER_WORLD}.prepare(literals, el) }`,
      arguments: [{ value: code.literals }, ...(script.node ? [await elementIn(session, script, contextId)] : [])],
    });
    if (setUp.exceptionDetails) throw new Error(setUp.exceptionDetails.exception?.description);
    const scoped = `((scope) => { with (scope) return function (el) { 'use strict'; ${code.body}\n} })(${READER_WORLD}.scope)`;
    const expression = `${READER_WORLD}.read(${scoped})`;
    if (await holdsSecret(session, script.world)) return { concern: 'secret' };
    const limits = { throwOnSideEffect: true, timeout: WAITS.ownScript, objectGroup: GROUP };
    const outcome = await session
      .send('Runtime.evaluate', { contextId, expression, ...limits })
      .then(outcomeIn, (error) => (wasStopped(error) ? STOPPED : Promise.reject(error)));
    session.post('Runtime.releaseObjectGroup', { objectGroup: GROUP });
    const isMore =
      'thrown' in outcome && /^(EvalError: Possible side-effect|SyntaxError: .*strict mode)/i.test(outcome.thrown);
    return isMore ? { concern: 'effects' } : scrubbed(outcome, script.session);
  }

  return {
    readScript: (script) => read(script).catch(unlessGone),

    async startScript({ timeout, ...script }) {
      const session = link.side.session(script.session);
      const code = await parsed(script.source);
      if (isFailure(code)) throw new ReinsError(code.code, code.advice);
      const contextId = contexts.get(`${script.session} ${script.frame}`);
      if (contextId === undefined) throw new ReinsError('unsupported', 'That frame runs no scripts.');
      // Only `evaluate` takes a time limit, and it takes no arguments.
      const slot = `globalThis[Symbol.for('${GROUP}')]`;
      if (script.node)
        await session.send('Runtime.callFunctionOn', {
          executionContextId: contextId,
          functionDeclaration: `(el) => { ${slot} = el }`,
          arguments: [await elementIn(session, script, contextId)],
        });
      const expression = `(async (script, el) => {
        delete ${slot};
        const given = await script(el);
        const value = typeof given === 'function' ? await given(el) : given;
        ${PAGE_SCRIPTS.printer}
        return printer.toJson(value, true);
      })(async function (el) { ${code.body}\n}, ${slot}).then((json) => ({ json }), (error) => ({ thrown: String(error) }))`;
      const started = session.send('Runtime.evaluate', { contextId, expression, timeout, objectGroup: GROUP });
      const finish = async ({ result, exceptionDetails: details }: Protocol.Runtime.EvaluateResponse) => {
        if (details || !result.objectId) return thrownBy(details?.exception, details?.text ?? '');
        const ended = await session.send('Runtime.awaitPromise', {
          promiseObjectId: result.objectId,
          returnByValue: true,
        });
        session.post('Runtime.releaseObjectGroup', { objectGroup: GROUP });
        const { json, thrown } = ended.result.value;
        return typeof json === 'string' ? { json } : { thrown: String(thrown) };
      };
      const handle = keep(script.session, started.then(finish));
      await started.catch(() => {});
      return handle;
    },

    checkToolInput: async ({ schema, input }) => (await import('./tool-input.ts')).flawsOf(input, schema),

    async startTool({ session: id, frame, name, input }) {
      // The answer can come ahead of the id that it answers.
      const answers$ = new ReplaySubject<CdpEventOf<'WebMCP.toolResponded'>['params']>(MOST_OUTCOMES);
      const listening = link.side.events$.subscribe(({ method, params, sessionId }) => {
        if (method === 'WebMCP.toolResponded' && sessionId === id) answers$.next(params);
        const hasLeft = method === 'Page.frameNavigated' && params.frame.id === frame;
        if (hasLeft || (method === 'Target.detachedFromTarget' && params.sessionId === id))
          answers$.error(new PageError('It has gone.'));
      });
      const invoking = link.side.session(id).send('WebMCP.invokeTool', { frameId: frame, toolName: name, input });
      const answering = invoking.then(async ({ invocationId }): Promise<ScriptOutcome> => {
        const { status, output, exception, errorText } = await firstValueFrom(
          answers$.pipe(filter((answer) => answer.invocationId === invocationId)),
        );
        return status === 'Completed'
          ? { json: cut(JSON.stringify(output) ?? 'undefined', LONGEST_JSON) }
          : thrownBy(exception, errorText || status);
      });
      const handle = keep(
        id,
        answering.finally(() => listening.unsubscribe()),
      );
      await invoking;
      return handle;
    },

    async outcomeOf({ handle }) {
      const kept = outcomes.get(handle);
      return kept ? scrubbed(await kept.coming, kept.session) : LEFT;
    },
  };
}

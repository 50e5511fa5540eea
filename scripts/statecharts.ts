import { readdir } from 'node:fs/promises';
import { type AnyStateMachine, StateMachine } from 'xstate';
import { ANY, type ChartState, chartOf, START } from '../console/charts/chart.ts';

const MACHINES = new URL('../machines/', import.meta.url);
export const STATECHARTS_PAGE = new URL('../docs/statecharts.md', import.meta.url);

const INTRODUCTION = `# Statecharts

Generated from \`machines/\` by \`npm run statecharts\`; a test fails while this page is stale. To watch the same charts live, see [the inspector](replay.md#the-inspector).

An arrow bears its events, each with its \`[guard]\`. \`done\` and \`error\` come from the effect named under the state; an arrow with no event is taken at once. \`(from …)\` and \`(to …)\` name an end that lies inside a box. Events that change no state are left out. Of these states, only \`navigating\`, \`settling\`, \`acting\` and \`awaitingHuman\` are promised to embedders.`;

/** Mermaid has one namespace for all levels, and reserves words such as `state` and `end`. */
const idOf = (parent: ChartState, key: string) => `s_${parent.path}_${key}`.replace(/\W/g, '_').replace(/_+/g, '_');

function stateLines(parent: ChartState, state: ChartState): string[] {
  const id = idOf(parent, state.key);
  const declaration = `state "${[state.key, ...state.invokes.map((name) => `<i>${name}</i>`)].join('<br>')}" as ${id}`;
  if (state.children.length > 0) return [`${declaration} {`, ...innerLines(state).map((line) => `  ${line}`), '}'];
  return state.type === 'final' ? [declaration, `${id} --> [*]`] : [declaration];
}

function innerLines(state: ChartState): string[] {
  const end = (key: string) => (key === START ? '[*]' : idOf(state, key));
  const fromAny = state.arrows.some(({ from, to }) => from === ANY || to === ANY);
  return [
    ...state.children.flatMap((child) => stateLines(state, child)),
    ...(fromAny ? [`state "any state" as ${end(ANY)}`] : []),
    ...state.arrows.map(
      ({ from, to, labels }) => `${end(from)} --> ${end(to)}${labels.length > 0 ? `: ${labels.join('<br>')}` : ''}`,
    ),
  ];
}

function mermaidOf(machine: AnyStateMachine): string {
  return ['stateDiagram-v2', ...innerLines(chartOf(machine.root)).map((line) => `  ${line}`)].join('\n');
}

/** The page, with a chart for every machine that a file in machines/ exports. */
export async function renderStatecharts(): Promise<string> {
  const sections: string[] = [];
  for (const file of (await readdir(MACHINES, { recursive: true })).filter((name) => name.endsWith('.ts')).sort()) {
    for (const machine of Object.values(await import(new URL(file, MACHINES).href))) {
      if (!(machine instanceof StateMachine)) continue;
      const regions = Object.keys(machine.states).map((key) => `\`${key}\``);
      const parallel =
        machine.root.type === 'parallel'
          ? ` Its regions ${new Intl.ListFormat('en-GB').format(regions)} run side by side.`
          : '';
      sections.push(
        `## ${machine.id}`,
        `From \`machines/${file}\`.${parallel}`,
        `\`\`\`mermaid\n${mermaidOf(machine)}\n\`\`\``,
      );
    }
  }
  return `${[INTRODUCTION, ...sections].join('\n\n')}\n`;
}

/** The verdict on a step that sends no input: a script, a mock, an override, or a call of a page's tool. */
import type { Direct, Finding } from '../core/gate.ts';
import { judgeButton } from './controls/button-kinds.ts';
import { foundBy, read } from './controls/features.ts';
import { kindsNamedIn, kindsSaidIn } from './controls/read-prose.ts';
import { readRequest } from './requests/rules.ts';
import { wordsOf } from './requests/vocabulary.ts';

const CONCERNS = {
  effects: "it may change something, or needs the page's own objects, cookies or storage",
  secret: 'the document holds a secret, or was given one',
};

/** A description says what the tool does, where a label would order it: "Deletes the boat". */
const asOrder = (description: string) => description.replace(/^((?:\w+ly )?[a-z]+?)(?:(?<=s|sh|ch|x)es|s)\b/i, '$1');

/** A tool is read as a button of its name and as a request of its name. Its hints can only tighten the verdict. */
function judgeTool(tool: Extract<Direct, { does: 'tool' }>): Finding[] {
  const { name, description, fields, isConsequential } = tool;
  const label = wordsOf(name);
  const request = { method: 'POST', url: `http://page/${encodeURIComponent(name)}`, fields };
  const { nature, findings } = readRequest(request, { label });
  const asButton = nature === 'read' ? [] : judgeButton(read({ role: 'button', name: label, method: 'post' }));
  const found = [
    ...[...findings, ...asButton].map(({ kind, words = name }) => ({
      kind,
      words,
      rule: "the tool's name or input says so",
    })),
    ...foundBy("the tool's description says so", [...kindsNamedIn(asOrder(description)), ...kindsSaidIn(description)]),
  ];
  return found.length === 0 && isConsequential ? foundBy('the page calls the tool consequential', ['admin']) : found;
}

export function judgeDirect(direct: Direct): Finding[] {
  switch (direct.does) {
    case 'script':
      return [{ kind: 'script', rule: CONCERNS[direct.concern], words: '' }];
    case 'mock':
      return direct.mayRun
        ? [{ kind: 'script', rule: 'its body is markup or code, which the page may run', words: '' }]
        : [];
    case 'override':
      return direct.devices.map((words) => ({ kind: 'account', rule: 'it lets the site use this computer', words }));
    case 'tool':
      return judgeTool(direct);
  }
}

/** Whether a page could run a mock's body, or a string in it, as markup, styles or code. */
export function mayRun(body: string): boolean {
  const isMarkup = (text: string) => /<[a-z!/?]|javascript\s*:/i.test(text.replace(/[\t\r\n]|\\[trn]/g, ''));
  try {
    return isMarkup(JSON.stringify(JSON.parse(body)));
  } catch {
    return isMarkup(body) || /[(=`{]/.test(body);
  }
}

import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { squeeze } from '../../core/text.ts';
import { launchPlaywright } from '../cdp/playwright.ts';
import { useBrowser } from '../support/harness.ts';

const open = useBrowser();
const markup = readFileSync(new URL('controls.html', import.meta.url), 'utf8');

const CONTROLS = `button link checkbox radio switch textbox searchbox combobox listbox slider spinbutton tab option
  treeitem menuitem menuitemcheckbox menuitemradio gridcell`.split(/\s+/);
/** Chrome's own roles, for which the outline has ARIA's. */
const OWN_ROLES = {
  Date: 'textbox',
  InputTime: 'textbox',
  ColorWell: 'textbox',
  DisclosureTriangle: 'button',
  'doc-noteref': 'link',
};
const STATES = {
  checked: { true: 'checked', false: 'unchecked', mixed: 'mixed' },
  selected: { true: 'selected' },
  expanded: { true: 'expanded', false: 'collapsed' },
  pressed: { true: 'pressed' },
  disabled: { true: 'disabled' },
  readonly: { true: 'readonly' },
  required: { true: 'required' },
  invalid: { true: 'invalid' },
};

/** The controls of Chrome's full tree in document order, less the inner parts of native fields. */
async function controlsInChrome(url) {
  const browser = await launchPlaywright();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(url);
  const { nodes } = await (await page.context().newCDPSession(page)).send('Accessibility.getFullAXTree');
  const byId = new Map(nodes.map((node) => [node.nodeId, node]));
  const visit = (node) => {
    const own = node.role?.value;
    const role = OWN_ROLES[own] ?? own;
    const inner = own in OWN_ROLES || own === 'combobox' ? [] : node.childIds.flatMap((id) => byId.get(id) ?? []);
    const has = (name) => node.properties.find((property) => property.name === name)?.value.value;
    // A list of options is a group in the outline; a native one is a control. A native list's state says nothing.
    const isControl = !node.ignored && CONTROLS.includes(role) && (role !== 'listbox' || inner.length === 0);
    if (!isControl) return inner.flatMap(visit);
    const isSelect = has('hasPopup') === 'menu';
    const states = Object.keys(STATES).flatMap((name) => (isSelect ? [] : (STATES[name][has(name)] ?? [])));
    return [[role, JSON.stringify(squeeze(node.name.value)), ...states].join(' '), ...inner.flatMap(visit)];
  };
  return visit(nodes[0]);
}

test("roles, names and states are those of Chrome's full accessibility tree", async () => {
  const page = await open(markup);
  const { text } = await page.call('read', { what: 'outline' });
  const words = Object.values(STATES).flatMap(Object.values).join('|');
  const element = new RegExp(String.raw`\[e\d+\] (\S+)( "[^"]*")?(?: = "[^"]*")?((?: (?:${words})\b)*)`, 'g');
  const printed = [...text.matchAll(element)].map(([, role, name = '', states]) => role + name + states);
  const expected = await controlsInChrome(page.site.origin);
  expect(expected.length).toBeGreaterThan(100);
  expect(printed).toEqual(expected);
});

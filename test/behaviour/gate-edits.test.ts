import { describe, expect, test } from 'vitest';
import { press, select, type, useBrowser } from '../support/harness.ts';
import { GO, go, holding, post, withApi } from '../support/requests.ts';

const open = useBrowser();

describe('a plain save', () => {
  const form = `<input aria-label=Nickname id=nick value=Ines><select aria-label=Rolle id=r><option value=1>Gast<option value=2>Leitung</select>
    <input type=checkbox id=active checked><label for=active>Aktiv</label>
    ${GO(`fetch('/api/people/4', { method: 'PUT', body: JSON.stringify({ nick: nick.value, role_id: r.value, active: active.checked }) })`)}`;

  test.each([
    ['a role', select('"Rolle"', 'Leitung'), 'account', 'Rolle: Gast → Leitung'],
    ['a status', { do: 'uncheck', target: '"Aktiv"' }, 'admin', 'Aktiv: on → off'],
  ])('is held where it changes %s', async (_, step, kind, edited) => {
    const page = await open(withApi({ '/': form }));
    await page.act(step);
    expect(await holding(page, go)).toMatchObject({
      kind,
      details: expect.arrayContaining([{ label: 'Edited', text: edited }]),
    });
  });

  test('is held though the page has written something else since the choice', async () => {
    const page = await open(
      withApi({ '/': `${form}<script>nick.oninput = () => ${post('/api/drafts', '{}')}</script>` }),
    );
    await page.act(select('"Rolle"', 'Leitung'), type('"Nickname"', 'I'));
    expect(page.site.api.splice(0)).toContain('POST /api/drafts');
    expect((await holding(page, go)).kind).toBe('account');
  });

  test('is free where those fields are as they were', async () => {
    const page = await open(withApi({ '/': form }));
    await page.act(select('"Rolle"', 'Leitung'), select('"Rolle"', 'Gast'), type('"Nickname"', 'delete'), go);
    expect(page.site.api).toEqual(['PUT /api/people/4']);
  });
});

describe('a command', () => {
  const terminal = `<div style="width:400px;height:200px;position:relative"><textarea aria-label="Terminal input" style="position:absolute;width:0;height:0;padding:0;border:0;left:-9999em"
    onkeydown="event.key === 'Enter' && (did(this.value), this.value = '', event.preventDefault())"></textarea></div><script>$('textarea').focus()</script>`;
  const keys = (text) => ({ do: 'type', text });

  test('in a terminal is held at Enter by what it does, however it was typed', async () => {
    const page = await open(terminal);
    await page.act(keys('ls -l\n'), keys('cd /srv && r'), press('n'), press('Backspace'), keys('m -rf data'));
    const { kind, details } = await holding(page, press('Enter'));
    expect([kind, details]).toEqual(['delete', [{ label: 'Statement', text: 'cd /srv && rm -rf data' }]]);
    await page.saw('ls -l');
  });

  test('that comes from the history is held, as nobody has read it', async () => {
    const page = await open(terminal);
    expect((await holding(page, press('ArrowUp'), press('Enter'))).verdict.rule).toBe('its command is not known');
  });

  test('that may write is refused where no write may leave, whatever is lifted', async () => {
    const page = await open(terminal, { writes: 'deny', allow: 'all' });
    expect(await page.attempt(keys('pwd\n'), keys('touch x'), press('Enter'))).toMatchObject({
      code: 'read-only',
      step: 3,
    });
  });
});

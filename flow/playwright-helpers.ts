/** What Reins does in one step and Playwright in several. A test gets only those that it uses. */
export const HELPERS = {
  secret: `function secret(name) {
  const value = process.env[name];
  if (!value) throw new Error(\`Set \${name} in the environment.\`);
  return value;
}`,
  saves: `/** Makes a step, and waits until the server has taken its write and any page that follows has loaded. */
async function saves(page, step) {
  const loaded = page.waitForEvent('framenavigated').then((frame) => frame.waitForLoadState());
  loaded.catch(() => {});
  const isWrite = (request) => request.isNavigationRequest() || (request.method() !== 'GET' && request.resourceType() !== 'ping');
  const [response] = await Promise.all([page.waitForResponse((each) => isWrite(each.request())), step()]);
  expect(response.status(), response.url()).toBeLessThan(400);
  if (response.request().isNavigationRequest()) await loaded;
}`,
  beside: `/** The target in the smallest box that also has the words. The mouse rests there, for what shows only on hover. */
async function beside(page, words, target) {
  const text = page.getByText(words, { exact: true }).or(page.getByLabel(words, { exact: true }));
  const has = (await text.first().waitFor({ state: 'attached', timeout: 2000 }).then(() => text, () => page.getByText(words)));
  const box = page.locator('*:visible').filter({ has }).filter({ has: target }).last();
  await box.hover();
  return box.locator(target).filter({ visible: true }).first();
}`,
  rowsWith: `function rowsWith(page, words) {
  const rows = 'ancestor::tr | ancestor::li | ancestor::article | ancestor::*[@role="row"]';
  return page.getByText(words, { exact: true }).filter({ visible: true }).locator(\`xpath=(\${rows})[last()] | self::*[not(\${rows})]/../..\`);
}`,
  named: `function named(page, name) {
  const controls = ['button', 'link', 'textbox', 'combobox', 'checkbox', 'radio', 'tab', 'menuitem', 'option'];
  const byRole = controls.map((role) => page.getByRole(role, { name, exact: true })).reduce((all, one) => all.or(one));
  return byRole.or(page.getByPlaceholder(name, { exact: true })).or(page.getByText(name, { exact: true })).filter({ visible: true }).first();
}`,
  frameWith: `async function frameWith(page, locate) {
  let found;
  await expect(async () => {
    for (const frame of page.frames()) if (await locate(frame).count()) found = frame;
    expect(found).toBeDefined();
  }).toPass({ timeout: 10000 });
  return found;
}`,
  choose: `async function choose(page, list, labels) {
  if (await list.evaluate((element) => element.matches('select'))) return list.selectOption(labels.map((label) => ({ label })));
  for (const name of labels) {
    await list.click();
    await page.getByRole('option', { name }).first().click();
  }
}`,
  upload: `async function upload(page, target, files) {
  if (await target.evaluate((element) => element.matches('input[type=file]'))) return target.setInputFiles(files);
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), target.click()]);
  await chooser.setFiles(files);
}`,
  replace: `async function replace(field, from, to) {
  const text = await field.evaluate((element) => element.value ?? element.innerText);
  expect(text).toContain(from);
  await field.fill(text.replace(from, () => to));
}`,
  holding: `/** An element's text, label, value and state, in which a flow's \`wait\` looks. */
const holding = (target) => () =>
  target.evaluate((element) => [element.innerText, element.ariaLabel, element.value, element.selectedOptions?.[0]?.label].join(' ').toLowerCase());`,
};

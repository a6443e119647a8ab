import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, modelTitle, SMALL_MODEL, test } from './fixtures.ts';

test('every window is closed to the outside', async ({ launch, file }) => {
  const requests: unknown[] = [];
  const server = createServer((request, response) => response.end(String(requests.push(request.url)))).unref();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const outside = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  const app = await launch({ args: [file('small.yaml', SMALL_MODEL)] });
  await expect(modelTitle(app.page)).toHaveText('Small');
  const pages = [app.page, await app.enginePage()];

  await test.step('sandboxed and isolated, each with its own calls', async () => {
    const preferences = await app.electron.evaluate(({ webContents }) =>
      webContents.getAllWebContents().map((contents) => contents.getLastWebPreferences()),
    );
    const hardened = {
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      webviewTag: false,
      webSecurity: true,
    };
    expect(preferences).toMatchObject([hardened, hardened]);
    for (const page of pages) expect(await page.evaluate('typeof require + typeof process')).toBe('undefinedundefined');
    const [uiCalls, engineCalls] = await Promise.all(
      pages.map((page) => page.evaluate(() => Object.keys(window.bridge.calls))),
    );
    expect(uiCalls).not.toContain('finished');
    expect(engineCalls).not.toContain('beginExport');
  });

  await test.step('a malformed call is refused, and an error crosses with its fields', async () => {
    const call = (name: string, input: unknown) =>
      app.page.evaluate(([to, value]) => window.bridge.calls[to](value), [name, input] as const);
    expect(await call('readModel', '1')).toMatchObject({ error: { name: 'TypeError' } });
    expect(await call('openExample', 'none')).toMatchObject({
      error: { name: 'InputError', problems: [{ remedy: 'Choose one from the gallery.' }] },
    });

    await app.answerDialogs(file(''));
    const { value: id } = await call('beginExport', { kind: 'folder', name: 'out' });
    const append = (name: string) =>
      app.page.evaluate((input) => window.bridge.calls.appendToExport({ ...input, piece: new Uint8Array(1) }), {
        id,
        name,
      });
    for (const name of ['../up.txt', '..', file('absolute.txt')])
      expect(await append(name)).toMatchObject({ error: { name: 'TypeError' } });
    await append('plain.txt');
    await call('finishExport', id);
    expect(readdirSync(file('out'))).toEqual(['plain.txt']);
    expect(existsSync(file('up.txt'))).toBe(false);
    expect(await call('openRecent', file('small.yaml'))).toMatchObject({ error: { name: 'RangeError' } });
  });

  await test.step('the protocol serves the pages and nothing else', async () => {
    const statuses = await app.electron.evaluate(({ net }) =>
      Promise.all(
        ['ui/index.html', 'assets/..%2f..%2fmain/index.js'].map(
          async (path) => (await net.fetch(`lobatto://ui/${path}`)).status,
        ),
      ),
    );
    expect(statuses).toEqual([200, 404]);
  });

  for (const page of pages) {
    await test.step(`${page.url()} has no scripts, permissions, windows or network of its own`, async () => {
      const outcome = await page.evaluate(async (url) => {
        const script = Object.assign(document.createElement('script'), { text: 'window.injected = true' });
        document.head.append(script);
        return {
          injected: 'injected' in window,
          notifications: await Notification.requestPermission(),
          opened: window.open(url) !== null,
          fetched: await fetch(url, { mode: 'no-cors' }).then(Boolean, () => false),
        };
      }, outside);
      expect(outcome).toEqual({ injected: false, notifications: 'denied', opened: false, fetched: false });
    });
  }

  await test.step('nor can a page leave, or call from another address', async () => {
    const refused = await app.electron.evaluate(async ({ net, webContents }, url) => {
      const prevented = webContents.getAllWebContents().map((contents) => {
        void contents.executeJavaScript(`location.href = '${url}'`);
        return new Promise((resolve) =>
          contents.once('will-frame-navigate', (event) => resolve(event.defaultPrevented)),
        );
      });
      return Promise.all([...prevented, net.fetch(url).then(() => false, Boolean)]);
    }, outside);
    expect(refused).toEqual([true, true, true]);

    const fromElsewhere = await app.page.evaluate(async () => {
      const home = location.href;
      history.replaceState(null, '', '/elsewhere');
      const outcome = await window.bridge.calls.readModel(1);
      history.replaceState(null, '', home);
      return outcome;
    });
    expect(fromElsewhere.error.message).toMatch(/did not come from the app's own page/);
  });

  expect(requests).toEqual([]);
  expect(app.errors.splice(0).filter((error) => !/Content Security Policy/.test(error))).toEqual([]);
});

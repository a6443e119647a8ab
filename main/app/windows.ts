import { app, BrowserWindow, protocol, session, type BrowserWindowConstructorOptions } from 'electron';
import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import type { Role } from './ipc/table.ts';

const SCHEME = 'lobatto';
const BUILD = join(import.meta.dirname, '..');

const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  // The CPU's kernels and the reader of netCDF-4 are WebAssembly. This allows no eval of scripts.
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self'",
  "img-src 'self' data: blob:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

/** A page or a built asset: one folder and one name, so nothing outside the build can be spelt. */
const SERVED_PATH = /^\/(ui|engine|lab|assets)\/[\w-][\w.-]*$/;
const CONTENT_TYPES: Readonly<Record<string, string>> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
};

/** Each role has an origin of its own, and so a process of its own. */
export function pageOf(role: Role): string {
  return `${SCHEME}://${role}/${role}/index.html`;
}

/** Closes the app to the outside. Call it before the app is ready. */
export function harden(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, codeCache: true } },
  ]);

  app.on('web-contents-created', (_, contents) => {
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
    contents.on('will-frame-navigate', (event) => event.preventDefault());
    contents.on('will-attach-webview', (event) => event.preventDefault());
  });

  app.once('ready', () => {
    const { defaultSession } = session;
    protocol.handle(SCHEME, serveFile);
    defaultSession.setPermissionRequestHandler((_contents, _permission, answer) => answer(false));
    defaultSession.setPermissionCheckHandler(() => false);
    defaultSession.on('will-download', (event) => event.preventDefault());
    // The spelling checker would fetch its dictionaries from the network.
    defaultSession.setSpellCheckerLanguages([]);
    const outside = { urls: ['http://*/*', 'https://*/*', 'ws://*/*', 'wss://*/*', 'file:///*'] };
    defaultSession.webRequest.onBeforeRequest(outside, (_, answer) => answer({ cancel: true }));
  });
}

/** The only place where a window is made. */
export function createWindow(
  role: Role,
  options: Omit<BrowserWindowConstructorOptions, 'webPreferences'>,
): BrowserWindow {
  const window = new BrowserWindow({
    ...options,
    webPreferences: {
      preload: join(BUILD, 'preload', 'index.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
      backgroundThrottling: role === 'ui',
      // The CPU's threads share their memory. A custom protocol cannot earn that by its headers.
      ...(role !== 'ui' && { enableBlinkFeatures: 'SharedArrayBuffer' }),
    },
  });
  window.loadURL(pageOf(role)).catch((error: unknown) => {
    if (!window.isDestroyed()) console.error(error);
  });
  return window;
}

async function serveFile({ url }: Request): Promise<Response> {
  const { pathname } = new URL(url);
  const type = CONTENT_TYPES[extname(pathname)];
  const body =
    type && SERVED_PATH.test(pathname) && (await readFile(join(BUILD, 'renderer', pathname)).catch(() => null));
  if (!body) return new Response(null, { status: 404 });
  return new Response(body, {
    headers: {
      'Content-Type': type,
      'Content-Security-Policy': CONTENT_SECURITY_POLICY,
      'X-Content-Type-Options': 'nosniff',
    },
  });
}

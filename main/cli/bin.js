#!/usr/bin/env node
// The installed command. It is plain JavaScript that any Node can parse, so that one which is too old is told so.
// 22.14 is the first with Node-API 10, which SQLite's binding needs.
const [major, minor] = process.versions.node.split('.').map(Number);

if (major > 22 || (major === 22 && minor >= 14)) {
  void import('node:module').then(({ enableCompileCache }) => {
    // Compiling takes longer than many commands do.
    enableCompileCache();
    return import(new URL('../../out/cli.js', import.meta.url).href);
  });
} else {
  console.error(
    `Lobatto needs Node 22.14 or newer, and this is ${process.versions.node}. Install a newer one from nodejs.org.`,
  );
  process.exitCode = 1;
}

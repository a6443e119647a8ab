import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Plugin } from 'vite';

const NAME = 'virtual:kernels';

/** One shared memory of up to 4 GB, which the module neither fills nor manages. */
const FLAGS =
  '-O3 --runtime stub --noAssert --enable simd,relaxed-simd,threads --importMemory --noExportMemory --sharedMemory --initialMemory 1 --maximumMemory 65536';

async function compile(root: string): Promise<Uint8Array> {
  const { default: asc } = await import('assemblyscript/asc');
  let binary: Uint8Array = new Uint8Array();
  const stderr = asc.createMemoryStream();
  const { error } = await asc.main(['kernels/index.ts', '--baseDir', root, '-o', 'kernels.wasm', ...FLAGS.split(' ')], {
    stderr,
    // TypeScript's tools cannot parse a decorator on a function, so the sources keep it in a comment.
    readFile: (name, folder) => {
      try {
        return readFileSync(resolve(folder, name), 'utf8').replaceAll('// @inline', '@inline');
      } catch {
        return null;
      }
    },
    writeFile: (_, contents) => void (binary = contents as Uint8Array),
  });
  if (error) throw new Error(`The kernels do not compile.\n${stderr.toString()}`);
  return binary;
}

/** Gives `virtual:kernels`: the WebAssembly of kernels/ under the project's root, as an array of bytes. */
export function kernelsPlugin(root: string): Plugin {
  return {
    name: 'kernels',
    resolveId: (id) => (id === NAME ? `\0${NAME}` : undefined),
    async load(id): Promise<string | undefined> {
      if (id !== `\0${NAME}`) return undefined;
      return `export default new Uint8Array([${(await compile(root)).join()}]);`;
    },
  };
}

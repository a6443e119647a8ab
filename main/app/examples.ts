import { filesNamedIn } from '../../core/formats/model-file.ts';
import { InputError } from '../../core/model/input-error.ts';
import type { Example } from './ipc/messages.ts';

export const FIRST_EXAMPLE = 'first-light';

const FOLDER = '../../resources/examples/';
const TEXTS = import.meta.glob<string>('../../resources/examples/**/*', {
  query: '?raw',
  import: 'default',
  eager: true,
});

/** The models of the gallery, which are built into the app with the files that they name. */
export function listExamples(): Example[] {
  const ids = Object.keys(TEXTS)
    .filter((path) => path.endsWith('.yaml'))
    .map((path) => path.slice(FOLDER.length, -'.yaml'.length));
  return [FIRST_EXAMPLE, ...ids.filter((id) => id !== FIRST_EXAMPLE)].map(findExample);
}

export function findExample(id: string): Example {
  const text: string | undefined = TEXTS[`${FOLDER}${id}.yaml`];
  if (text === undefined)
    throw new InputError({ message: `There is no example "${id}".`, remedy: 'Choose one from the gallery.' });
  const files = new Map(filesNamedIn(text).map((name) => [name, new TextEncoder().encode(TEXTS[FOLDER + name])]));
  return { id, document: { text, files } };
}

import { resolve } from 'node:path';

/** What the app was asked to show when it was started. */
export interface Launch {
  /** The example's id, or the empty string for `--example` alone. */
  readonly example?: string;
  readonly paths: readonly string[];
}

/** `viaElectron` says that the first word which is not a switch names the app itself, as it does in a checkout. */
export function parseLaunch(argv: readonly string[], folder: string, viaElectron: boolean): Launch {
  const words = argv.slice(1).filter((word) => !word.startsWith('-'));
  const example = argv.map((word) => /^--example(?:=(.*))?$/.exec(word)).find(Boolean);
  return {
    example: example ? (example[1] ?? '') : undefined,
    paths: words.slice(viaElectron ? 1 : 0).map((word) => resolve(folder, word)),
  };
}

import type { Station } from '../../model/traces.ts';
import { figure, quote } from '../../model/wording.ts';
import type { Report } from '../exported-run.ts';
import { csvCell } from '../safe-text.ts';
import { textFile, type TraceFile } from '../trace-text.ts';

export type Code = Pick<Station, 'network' | 'name'>;

/** What a format allows in its codes. */
export interface CodeRules {
  readonly format: string;
  readonly lengths: Readonly<Record<keyof Code, number>>;
  readonly clean: (text: string) => string;
}

export function seedRules(format: string): CodeRules {
  return { format, lengths: { network: 2, name: 5 }, clean: (text) => text.toUpperCase().replace(/[^A-Z0-9]/g, '') };
}

/** A distinct code for each text. Those that fit keep theirs, and the rest keep the number that they end with. */
function shorten(texts: readonly string[], length: number, clean: CodeRules['clean']): Map<string, string> {
  const codes = new Map(texts.filter((text) => text.length <= length && clean(text) === text).map((t) => [t, t]));
  const taken = new Set(codes.keys());
  let serial = 0;
  for (const text of texts) {
    if (codes.has(text)) continue;
    const plain = clean(text) || 'X';
    const ending = /\d*$/.exec(plain.slice(-length))?.[0] ?? '';
    const stem = plain.slice(0, plain.length - ending.length);
    const ended = (end: string): string => stem.slice(0, Math.max(length - end.length, 0)) + end;
    let code = ended(ending);
    while (taken.has(code)) code = ended((++serial).toString(36).toUpperCase());
    if (code.length > length) throw new RangeError(`There are too many names for codes of ${length} letters.`);
    taken.add(code);
    codes.set(text, code);
  }
  return codes;
}

/** Codes that the format can hold, and if any had to change, a table of them all. */
export function fitCodes(
  stations: readonly Code[],
  { format, lengths, clean }: CodeRules,
  report: Report,
): { codes: Code[]; files: TraceFile[] } {
  const members = Map.groupBy(stations, ({ network }) => network);
  const networks = shorten([...members.keys()], lengths.network, clean);
  const names = new Map<string, Map<string, string>>();
  for (const [network, group] of members) {
    names.set(
      network,
      shorten(
        group.map(({ name }) => name),
        lengths.name,
        clean,
      ),
    );
  }
  const codes = stations.map(({ network, name }) => ({
    network: networks.get(network) ?? network,
    name: names.get(network)?.get(name) ?? name,
  }));
  const changed = [...stations.keys()].filter((n) => fullCode(stations[n]) !== fullCode(codes[n]));
  if (changed.length === 0) return { codes, files: [] };
  const file = `${format.toLowerCase()}-codes.csv`;
  const example = `${quote(fullCode(stations[changed[0]]))} is now ${fullCode(codes[changed[0]])}`;
  report(`${format} cannot hold ${figure(changed.length)} of the stations' codes: ${example}. See ${file}.`);
  const rows = stations.map(({ network, name }, n) =>
    [network, name, codes[n].network, codes[n].name].map(csvCell).join(),
  );
  return {
    codes,
    files: [textFile(file, `network,station,network as written,station as written\n${rows.join('\n')}\n`)],
  };
}

export function fullCode({ network, name }: Code): string {
  return `${network}.${name}`;
}

import { refuseAt } from '../../model/input-error.ts';
import { asText, remembering } from '../named-file.ts';
import { readSubfaultTable } from '../subfault-table.ts';
import type { EventFile } from './event.ts';
import { readNdk } from './ndk.ts';
import { readQuakeMl } from './quakeml-file.ts';
import { readCmtFile, readForceFile } from './solution-files.ts';
import { isSrf, readSrf, type Rupture } from './srf.ts';

const HEAD_LENGTH = 20_000;

const SIGNS: readonly (readonly [RegExp, (text: string) => EventFile])[] = [
  [/<(?:\w+:)?quakeml\b/, readQuakeMl],
  [/^[ \t]*(?:Mrr|event name)\b/im, readCmtFile],
  [/^[ \t]*(?:factor force|FORCE[ \t]+\d)/im, readForceFile],
  [/^[ \t]*CENTROID:|(?:TRI|BOX)HD:/im, readNdk],
];

export function holdsEvents(text: string): boolean {
  return SIGNS.some(([sign]) => sign.test(text.slice(0, HEAD_LENGTH)));
}

export function holdsRupture(text: string): boolean {
  return isSrf(text) || /\bstrike\b.{0,200}\brake\b/i.test(text.slice(0, HEAD_LENGTH));
}

function readEvents(text: string): EventFile {
  const [, read] = SIGNS.find(([sign]) => sign.test(text.slice(0, HEAD_LENGTH))) ?? [];
  return (
    read?.(text) ??
    refuseAt(
      undefined,
      'This is not a file of sources.',
      'Give CMTSOLUTION, FORCESOLUTION, NDK, QuakeML or SRF, as UTF-8 text.',
    )
  );
}

function readRupture(text: string): Rupture {
  return isSrf(text)
    ? readSrf(text)
    : { format: 'Table of subfaults', subfaults: readSubfaultTable(text), segments: 1, notes: [] };
}

export const ruptureIn = remembering(asText(readRupture));
export const sourcesIn = remembering(
  asText((text) => (holdsRupture(text) && !holdsEvents(text) ? readRupture(text) : readEvents(text))),
);

import { type Instant, instantOf } from '../../model/utc.ts';
import { coordinatesOf } from '../file-places.ts';
import { CMT_LAYOUT, tensorOfBlock } from '../specfem/cmtsolution.ts';
import { FORCE_LAYOUT, forceOfBlock } from '../specfem/forcesolution.ts';
import { type Block, readBlocks, type TIME_AND_PLACE } from '../specfem/source-blocks.ts';
import { numberOf, refuse } from '../specfem/text.ts';
import type { EventFile, EventSource, ListedEvent } from './event.ts';

/** The agency's code may touch the year, as in PDEW2015. */
const HEADER_TIME = /(\d{4})\s+(\d\d?)\s+(\d\d?)\s+(\d\d?)\s+(\d\d?)\s+(\d\d?(?:\.\d*)?)(?:\s|$)/;
const PLAIN = { externalTimeFunctions: false };

function timeAndPlace(block: Block<keyof typeof TIME_AND_PLACE>): Omit<EventSource, 'strength'> {
  const halfDuration = numberOf(block['half duration']);
  if (halfDuration < 0) refuse(block['half duration'], 'It is negative.', 'Give 0 or more.');
  return {
    line: block.header.line,
    east: numberOf(block.longitude),
    north: numberOf(block.latitude),
    depth: Number((1000 * numberOf(block.depth)).toPrecision(15)),
    delay: numberOf(block['time shift']),
    halfDuration,
  };
}

function fileOf(format: string, events: readonly ListedEvent[], notes: string[]): EventFile {
  const sources = events.flatMap((event) => event.sources);
  if (sources.some(({ depth }) => depth < 0)) notes.push('A depth is negative, which puts the source in the air.');
  return { format, coordinates: coordinatesOf(sources), events, notes };
}

/** Sources in a row whose headers give one time are parts of one event. */
export function readCmtFile(text: string): EventFile {
  const file = { file: '', text };
  const events: (ListedEvent & { sources: EventSource[] })[] = [];
  readBlocks(file, CMT_LAYOUT, PLAIN).forEach((block, index, { length }) => {
    const source = { ...timeAndPlace(block), strength: { tensor: tensorOfBlock(block, file, index === length - 1) } };
    const stamp = HEADER_TIME.exec(block.header.text);
    const time: Instant | undefined = stamp ? instantOf(stamp.slice(1).map(Number)) : undefined;
    const last = events.at(-1);
    if (last && last.time === time) last.sources.push(source);
    else events.push({ name: block['event name'].text || `Event ${events.length + 1}`, time, sources: [source] });
  });
  const timeless = events.some(({ time }) => time === undefined);
  return fileOf('CMTSOLUTION', events, timeless ? ['A header gives no date, so there is no origin time.'] : []);
}

export function readForceFile(text: string): EventFile {
  const sources = readBlocks({ file: '', text }, FORCE_LAYOUT, PLAIN).map((block): EventSource => {
    const { strength, shape } = forceOfBlock(block, false);
    return { ...timeAndPlace(block), strength, shape };
  });
  return fileOf('FORCESOLUTION', [{ name: 'Force', sources }], []);
}

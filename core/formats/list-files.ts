import { unreadFile } from '../model/rules/common.ts';
import type { FileFindings, Origin } from '../model/file-findings.ts';
import { type FieldPath, InputError, type Problem, refuseAt } from '../model/input-error.ts';
import type { Model, ModelFiles } from '../model/schema.ts';
import { LIST_FILES, type ListFile, type ListKey } from '../model/schema/list-files.ts';
import { parsePart, parseShape } from '../model/shape-problems.ts';
import { surveyLayers } from '../model/survey.ts';
import { instantText, parseInstant } from '../model/utc.ts';
import { completeModel } from '../model/validate.ts';
import { chooseEvents } from './events/event.ts';
import { restingTime, timedStrength } from './events/event-sources.ts';
import { sourcesIn } from './events/source-file.ts';
import { placeOf, requireOnEarth } from './file-places.ts';
import { layersBetween } from './ground/profile.ts';
import { profileIn } from './ground/profile-file.ts';
import { inlineFiles } from './model-files.ts';
import { asWarnings, withinFile } from './named-file.ts';
import { type Fields, fieldsOf, itemsOf, namesFile } from './raw-model.ts';
import { receiversWithin } from './stations/receivers-within.ts';
import { stationsIn } from './stations/station-file.ts';

/** An item that a file gives to a list. */
export interface FileItem {
  readonly item: object;
  readonly line?: number;
}

/** What the files of one model share while they are read. Sources may set its clock. */
interface Reading {
  readonly data: Fields;
  readonly site: Model;
  readonly warnings: Problem[];
  readonly codes: Set<string>;
  originTime?: string;
  start: number;
}

type Unpacker<Key extends ListKey> = (
  entry: ListFile<Key>,
  bytes: Uint8Array,
  field: FieldPath,
  reading: Reading,
) => FileItem[];

const STAND_INS = {
  lobatto: 1,
  layers: [{ vp: 2000, vs: 1000, rho: 2000 }],
  sources: [{ at: { x: 0, y: 0 }, force: { z: 1 } }],
};

/** A model of the domain, terrain and clock alone, on which the rest depends. */
export function siteOf({ domain, terrain, frequency, duration, originTime }: Fields, files: ModelFiles): Model {
  return completeModel(
    inlineFiles(parseShape({ ...STAND_INS, domain, terrain, frequency, duration, originTime }), files),
  );
}

const unpackLayers: Unpacker<'layers'> = ({ file, datum }, bytes, field, { data, site, warnings }) => {
  const above = itemsOf(data.layers).slice(0, -1);
  if (field[1] !== above.length)
    refuseAt(undefined, 'A profile goes on down to the floor.', 'Make it the last of the layers.');
  const profile = profileIn(bytes, file, field);
  warnings.push(...asWarnings(profile.notes, file, field));
  const covered = above.reduce<number>((sum, layer) => sum + (Number(fieldsOf(layer).thickness) || 0), 0);
  const [{ thinnest, thickest }] = surveyLayers(site);
  const floor = datum === undefined ? thinnest : datum + site.domain.depth;
  const from = datum === undefined ? covered : Math.max(floor - thickest + covered, 0);
  return layersBetween(profile, from, floor, datum).map(({ layer, line }) => ({ item: layer, line }));
};

const unpackSources: Unpacker<'sources'> = (entry, bytes, field, reading) => {
  const { file } = entry;
  const { site, warnings } = reading;
  const content = sourcesIn(bytes, file, field);
  if ('subfaults' in content) return [{ item: { subfaults: { file } } }];
  const notes = [...content.notes];
  const items = chooseEvents(content, entry.event).flatMap(({ name, time, sources }) => {
    if (time !== undefined) reading.originTime ??= instantText(time);
    let late = time === undefined ? 0 : (time - (parseInstant(reading.originTime ?? '') ?? time)) / 1e6;
    if (Math.abs(late) > site.duration) {
      notes.push(
        `${name} is at ${instantText(time ?? 0)}, outside the run, and is set off at the model’s origin time instead.`,
      );
      late = 0;
    }
    return sources.map((source, index): FileItem => {
      const { line, depth, delay } = source;
      const place = placeOf(source, content.coordinates, entry);
      if ('latitude' in place) requireOnEarth(site.domain, line);
      const timed = timedStrength(
        { ...source, delay: delay + late, halfDuration: entry.halfDuration ?? source.halfDuration },
        site,
      );
      reading.start = Math.min(reading.start, restingTime(timed.pulse, site));
      const at = { ...place, ...(content.fromSeaLevel ? { z: 0 - depth } : { depth }) };
      return { line, item: { name: sources.length > 1 ? `${name} ${index + 1}` : name, at, ...timed } };
    });
  });
  warnings.push(...asWarnings(notes, file, field));
  return items;
};

const unpackReceivers: Unpacker<'receivers'> = (entry, bytes, field, { site, originTime, codes, warnings }) => {
  const found = receiversWithin(
    stationsIn(bytes, entry.file, field),
    entry,
    site.domain,
    parseInstant(originTime ?? ''),
    codes,
  );
  warnings.push(
    ...asWarnings(found.notes, entry.file, field),
    ...found.outside.map((problem) => ({ ...problem, file: entry.file, field })),
  );
  return found.receivers;
};

/** Sources come before receivers, whose epochs go by the origin time. */
const UNPACKERS: { [Key in ListKey]: Unpacker<Key> } = {
  layers: unpackLayers,
  sources: unpackSources,
  receivers: unpackReceivers,
};

function unpackItem<Key extends ListKey>(
  key: Key,
  item: unknown,
  index: number,
  files: ModelFiles,
  reading: Reading,
): (FileItem & Origin)[] {
  if (!namesFile(item)) return [{ item: item as object, index }];
  const entry = parsePart<unknown>(LIST_FILES[key], item, [key, index]) as ListFile<Key>;
  const [{ file }, field] = [item, [key, index, 'file']];
  const bytes = files.get(file);
  if (!bytes) throw new InputError(unreadFile([key, index], file));
  return withinFile(file, field, () => UNPACKERS[key](entry, bytes, field, reading)).map((given) => ({
    ...given,
    index,
    file,
  }));
}

/** A model's data with the items of the files that its lists name in their place, and with the clock that they set. */
export function unpackLists(
  input: unknown,
  files: ModelFiles,
  keys: readonly ListKey[] = Object.keys(UNPACKERS) as ListKey[],
): { data: unknown; findings?: FileFindings } {
  const data = fieldsOf(input);
  const lists = keys.filter((key) => itemsOf(data[key]).some(namesFile));
  if (lists.length === 0) return { data: input };
  const site = siteOf(data, files);
  const codes = new Set(
    itemsOf(data.receivers)
      .map(fieldsOf)
      .map(({ network = 'XX', name }) => [network, name].join('.').toLowerCase()),
  );
  const reading: Reading = { data, site, warnings: [], codes, originTime: site.originTime, start: 0 };
  const unpacked = lists.map(
    (key) => [key, itemsOf(data[key]).flatMap((item, index) => unpackItem(key, item, index, files, reading))] as const,
  );
  const { originTime, start, warnings } = reading;
  const time = fieldsOf(data.time);
  return {
    data: {
      ...data,
      ...(originTime && { originTime }),
      ...(start < 0 && time.start === undefined && { time: { ...time, start: Math.floor(100 * start) / 100 } }),
      ...Object.fromEntries(unpacked.map(([key, items]) => [key, items.map(({ item }) => item)])),
    },
    findings: {
      warnings,
      origins: Object.fromEntries(unpacked.map(([key, items]) => [key, items.map(({ item, ...origin }) => origin)])),
    },
  };
}

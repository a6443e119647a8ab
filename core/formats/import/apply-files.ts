import { InputError } from '../../model/input-error.ts';
import type { ModelFiles } from '../../model/schema.ts';
import { sourcesIn } from '../events/source-file.ts';
import { type Fields, fieldsOf, itemsOf, namesFile } from '../raw-model.ts';
import { type FileChoice, type FileUse, SURFACE_USES } from './file-use.ts';
import { fitDomain } from './fit-domain.ts';
import { domainWithin } from './grid-domain.ts';
import { neededPlaces } from './model-places.ts';
import { completed, CRUST, SEDIMENT } from './new-model.ts';
import { withLikelyZones } from './utm-guess.ts';

const MANTLE = { vp: 8000, vs: 4500, rho: 3300 };
const EMPTY_DOMAIN = { x: [-10_000, 10_000], y: [-10_000, 10_000], depth: 10_000 };
const GRID_USES: readonly FileUse[] = [...SURFACE_USES, 'volume'];

const stemOf = (file: string): string => file.replace(/^.*[/\\]/, '').replace(/(?<=.)\.[^.]*$/, '');
const entryOf = ({ file, utmZone }: FileChoice): Fields => ({ file, ...(utmZone && { utmZone }) });
const surfaceOf = (choice: FileChoice): Fields => ({
  ...entryOf(choice),
  ...(choice.variable && { variable: choice.variable }),
});

/** Every event's file may be called CMTSOLUTION, which then says less than the name inside. */
function nameFrom({ file, use, event }: FileChoice, files: ModelFiles): string {
  const stem = stemOf(file);
  if (event !== undefined || use !== 'sources' || stem !== 'CMTSOLUTION') return event ?? stem;
  const content = sourcesIn(files.get(file) ?? new Uint8Array(), file, []);
  return ('events' in content && content.events[0].name) || stem;
}

function adding(data: Fields, key: string, item: Fields): Fields {
  const isThere = itemsOf(data[key]).some((other) => JSON.stringify(other) === JSON.stringify(item));
  return isThere ? data : { ...data, [key]: [...itemsOf(data[key]), item] };
}

function withInterface(data: Fields, choice: FileChoice): Fields {
  const layers = itemsOf(data.layers);
  if (namesFile(layers.at(-1))) {
    throw new InputError({
      file: choice.file,
      message: 'The deepest layers come from a profile, which goes on to the floor.',
      remedy: 'Unpack it in the app, or type its layers, first.',
    });
  }
  return {
    ...data,
    layers: [
      ...layers.slice(0, -1),
      { ...fieldsOf(layers.at(-1)), bottom: surfaceOf(choice) },
      { name: `Under ${stemOf(choice.file)}`, ...MANTLE },
    ],
  };
}

function withMesh({ domain, terrain, sea, ...data }: Fields, { file }: FileChoice): Fields {
  const { x, y, latitude, longitude, depth, ...anchor } = fieldsOf(domain);
  return { ...data, ...(Object.keys(anchor).length > 0 && { domain: anchor }), mesh: { file } };
}

const USES: Readonly<Record<FileUse, (data: Fields, choice: FileChoice) => Fields>> = {
  sources: (data, choice) =>
    adding(data, 'sources', { ...entryOf(choice), ...(choice.event && { event: choice.event }) }),
  receivers: (data, choice) => adding(data, 'receivers', entryOf(choice)),
  layers: (data, { file }) => ({ ...data, layers: [{ file }] }),
  terrain: (data, choice) => ({ ...data, terrain: surfaceOf(choice) }),
  seafloor: (data, choice) => ({ sea: { level: 0 }, ...data, terrain: surfaceOf(choice) }),
  interface: withInterface,
  basin: (data, choice) =>
    adding(data, 'bodies', { name: stemOf(choice.file), basin: { bottom: surfaceOf(choice) }, ...SEDIMENT }),
  volume: (data, { file }) =>
    adding(adding(data, 'volumes', { name: stemOf(file), file }), 'bodies', { volume: stemOf(file) }),
  recordings: (data, { file }) => adding(data, 'recordings', { file }),
  mesh: withMesh,
};

export interface ImportOptions {
  /** The model to add to. Without one a new one is made, whose domain always fits. */
  readonly into?: Fields;
  /** Whether sources and receivers from files take the place of the model's own. */
  readonly replace?: boolean;
  readonly fit?: boolean;
  readonly frequency?: number;
  readonly duration?: number;
}

/** A model's data that names the files, and what had to be made up for it. */
export interface Applied {
  readonly data: Fields;
  readonly notes: readonly string[];
}

/** Puts files into a model's data, by their paths. It is not validated, and need not be valid. */
export function applyFiles(choices: readonly FileChoice[], files: ModelFiles, options: ImportOptions): Applied {
  const { into, replace, fit, frequency, duration } = options;
  const has = (wanted: FileUse): boolean => choices.some(({ use }) => use === wanted);
  const named = choices.find(({ use }) => use === 'sources') ?? choices[0];
  const fresh = {
    lobatto: 1,
    name: nameFrom(named, files),
    domain: EMPTY_DOMAIN,
    frequency: 1,
    duration: 1,
    layers: [CRUST],
  };
  const emptied = {
    ...(has('sources') && { sources: [], originTime: undefined }),
    ...(has('receivers') && { receivers: [] }),
  };
  let data: Fields = { ...(into ?? fresh), ...(into && replace && emptied) };
  const zoned = withLikelyZones(choices, files, into);
  for (const choice of zoned) data = USES[choice.use](data, choice);
  const notes = [
    ...zoned.flatMap(({ file, utmZone }) =>
      utmZone
        ? `The metres of ${file} are taken to be those of UTM zone ${utmZone}, which puts it beside the rest.`
        : [],
    ),
    ...(has('interface') ? ['The new deepest layer has the speeds of the mantle: give it its own.'] : []),
    ...(has('basin') ? ['The basin has the speeds of a stiff sediment: give it its own.'] : []),
  ];
  if ((!into || fit) && !namesFile(data.mesh)) {
    const [places, grid] = [neededPlaces(data, files), choices.find(({ use }) => GRID_USES.includes(use))];
    if (places.length > 0) data = { ...data, domain: fitDomain(data, files, places) };
    else if (grid) data = { ...data, domain: domainWithin(grid, data, files) };
  }
  return {
    data: into
      ? { ...data, ...(frequency && { frequency }), ...(duration && { duration }) }
      : completed(data, choices, files, options, notes),
    notes,
  };
}

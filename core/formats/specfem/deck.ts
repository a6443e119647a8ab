import { InputError, type FieldPath, type Place, type Problem } from '../../model/input-error.ts';
import { isFluid } from '../../model/material.ts';
import type { Model, ModelFiles, Receiver } from '../../model/schema.ts';
import { firstProblems, refuse } from '../../model/validate.ts';
import { modelFromData } from '../model-file.ts';
import type { DeckMesh } from './deck-mesh.ts';
import { attenuationOfDeck, departures, shortestPeriod, unsupportedAt } from './deck-physics.ts';
import { readSources, translateSource } from './deck-sources.ts';
import { externalMeshFolder, readExternalDeck } from './external-deck.ts';
import { companionFiles } from './external-mesh.ts';
import { MESH_FOLDER } from './interfaces.ts';
import { readInternalDeck } from './internal-deck.ts';
import { readParFile, type ParFile } from './par-file.ts';
import { Placer, type Site } from './placement.ts';
import { translatePulses } from './pulses.ts';
import type { DeckSource } from './source-blocks.ts';
import { readStations, type DeckStation } from './stations.ts';
import { decode, gatherFiles, openText, problemAt, type ReadFile } from './text.ts';

export interface Deck {
  readonly model: Model;
  /** The deck's mesh and tomography files, which the model names by their paths in the folder. */
  readonly files: ModelFiles;
  readonly warnings: Problem[];
  /** Turns problems with fields of the model into problems with the deck's own lines. */
  readonly locate: (problems: readonly Problem[]) => Problem[];
}

/** What was read, kept to trace a field of the model back to its line. */
interface Parts {
  readonly par: ParFile;
  readonly mesh: DeckMesh;
  readonly sources: readonly DeckSource[];
  /** Those that the model has, once that is known. */
  stations: readonly DeckStation[];
}

const MESH_PAR_FILE = `${MESH_FOLDER}Mesh_Par_file`;
const PML_HEADROOM = 1.2;
const FAULTS_FILE = 'DATA/Par_file_faults';

/** The same bytes each time, since what a large file gave is remembered by its bytes. */
function readingOnce(read: ReadFile): ReadFile {
  const known = new Map<string, Uint8Array | undefined>();
  return (name) => (known.has(name) ? known : known.set(name, read(name))).get(name);
}

/** Of two meshes the internal one is taken, as the scripts of SPECFEM3D's examples take it. */
function readMesh(read: ReadFile, par: ParFile): DeckMesh {
  const [internal, folder] = [read(MESH_PAR_FILE), externalMeshFolder(read)];
  if (!internal) {
    if (folder) return readExternalDeck(read, folder, par);
    const remedy = 'Add it for the internal mesher, or put an external mesh in MESH-default/ beside DATA/.';
    throw new InputError(problemAt({ file: MESH_PAR_FILE }, 'The deck has no such file, and so no mesh.', remedy));
  }
  const mesh = readInternalDeck(read, decode(MESH_PAR_FILE, internal), par);
  if (!folder) return mesh;
  const unused = problemAt({ file: folder }, 'This mesh is not used.', `${MESH_PAR_FILE} is taken instead.`);
  return { ...mesh, warnings: [...mesh.warnings, unused] };
}

function filesOf(read: ReadFile, { fields, volumes }: DeckMesh): ModelFiles {
  const file = fields.mesh?.file;
  return gatherFiles(read, [...volumes, ...(file ? [file, ...companionFiles(file)] : [])]);
}

function originOf(field: FieldPath, { par, mesh, sources, stations }: Parts): Place | undefined {
  const [key, item, part, more] = field;
  switch (key) {
    case 'time':
      return par.settings.get('DT');
    case 'duration':
      return par.settings.get('NSTEP');
    case 'attenuation':
      return par.settings.find('MIN_ATTENUATION_PERIOD');
    case 'boundaries':
      return par.settings.find('PML_INSTEAD_OF_FREE_SURFACE');
    case 'volumes':
      return { file: mesh.volumes[Number(item)] };
    case 'sources': {
      const source = sources.at(Number(item));
      if (part === 'pulse') return source?.timeFunction ?? source?.halfDuration;
      if (part !== 'at') return source?.header;
      return more === 'x' || more === 'y' ? source?.point.across : source?.point.vertical;
    }
    case 'receivers':
      return stations.at(Number(item))?.point.across;
    default:
      return mesh.originOf(field);
  }
}

/** A fluid has no strain to record, where SPECFEM3D writes zeros. */
function placeStations({ par, stations }: Parts, site: Site, placer: Placer): Receiver[] {
  const byGradient =
    site.mesh.materials.some(isFluid) || par.record.some((kind) => kind === 'strain' || kind === 'pressure');
  const inFluid = par.record.filter((kind) => kind !== 'strain');
  const differs = inFluid.length > 0 && inFluid.length < par.record.length;
  return stations.map(({ network, name, point }) => {
    const { at, soundSpeed } = placer.place(point, byGradient);
    return { network, name, at, ...(differs && soundSpeed !== undefined && { record: inFluid }) };
  });
}

function translate(read: ReadFile, name: string, parts: Parts, files: ModelFiles): Pick<Deck, 'model' | 'warnings'> {
  const { par, mesh, sources } = parts;
  const { utmZone } = par.coordinates;
  const { domain, terrain, layers } = mesh.fields;
  const groundInput = {
    lobatto: 1,
    name,
    ...((domain ?? utmZone) && { domain: { ...domain, ...(utmZone && { utmZone }) } }),
    ...(terrain !== undefined && { terrain }),
    frequency: 1,
    duration: Number(((par.steps - 1) * par.dt).toPrecision(15)),
    ...(layers && { layers }),
    ...(mesh.volumes.length > 0 && { volumes: mesh.volumes.map((file) => ({ name: file, file })) }),
    sources: [{ at: { x: 0, y: 0 }, force: { z: 1 } }],
    boundaries: { sides: 'stacey', bottom: 'stacey', top: 'stacey' },
    mesh: mesh.fields.mesh,
  };
  // Where a point lies depends on the mesh, which is therefore built first, from a model with a stand-in source.
  const ground = modelFromData(groundInput, files);
  const site = mesh.siteOf(ground);
  refuse(unsupportedAt(site, par));
  const placer = new Placer(site, par);
  const places = sources.map(({ point, strength }) => placer.place(point, strength.tensor !== undefined));
  parts.stations = parts.stations.filter(({ point }) => !placer.drops(point));
  const receivers = placeStations(parts, site, placer);
  refuse(placer.problems);

  const inFluid = places.map(({ soundSpeed }) => soundSpeed !== undefined);
  const { start, pulses } = translatePulses(read, sources, inFluid, par);
  const period = shortestPeriod(site.mesh);
  const attenuation = attenuationOfDeck(par, ground, period);
  const input = {
    ...groundInput,
    frequency: Number((1 / period).toPrecision(2)),
    ...(attenuation && { attenuation }),
    sources: sources.map((source, index) => translateSource(source, pulses[index], places[index], par)),
    receivers,
    record: par.record,
    // Decks often drive waves at the very limit of their mesh, and the sponge must take those too.
    boundaries: {
      ...par.boundaries,
      ...(par.pml && { spongeFrequency: Number((PML_HEADROOM / period).toPrecision(2)) }),
    },
    time: { step: par.dt, start, ...(par.sampleEvery > 1 && { sampleEvery: par.sampleEvery }) },
  };
  return {
    model: modelFromData(input, files),
    warnings: [...departures(ground, par), ...firstProblems(placer.warnings)],
  };
}

/** Translates a SPECFEM3D folder into a model in which every one of its conventions has become an explicit value. */
export function readDeck(readFile: ReadFile, name: string = 'SPECFEM3D deck'): Deck {
  const read = readingOnce(readFile);
  const par = readParFile(openText(read, 'DATA/Par_file'));
  const faults = problemAt(
    { file: FAULTS_FILE },
    'Dynamic faults are not supported.',
    'Remove it to use point sources.',
  );
  refuse([...par.unsupported, ...(read(FAULTS_FILE) ? [faults] : [])]);
  const mesh = readMesh(read, par);
  const sources = readSources(read, par);
  const { stations, warnings: repeats } = readStations(openText(read, 'DATA/STATIONS'), par.coordinates);
  const parts = { par, mesh, sources, stations };
  const locate = (problems: readonly Problem[]): Problem[] =>
    problems.map((problem) => {
      const origin = problem.file ? undefined : originOf(problem.field ?? [], parts);
      return origin ? problemAt(origin, problem.message, problem.remedy) : problem;
    });
  try {
    const files = filesOf(read, mesh);
    const { model, warnings } = translate(read, name, parts, files);
    return {
      model,
      files,
      warnings: [...par.warnings, ...mesh.warnings, ...firstProblems(repeats), ...warnings],
      locate,
    };
  } catch (error) {
    throw error instanceof InputError ? new InputError(locate(error.problems)) : error;
  }
}

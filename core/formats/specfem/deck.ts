import { InputError, type FieldPath, type Place, type Problem } from '../../model/input-error.ts';
import type { Model, ModelInput, Source } from '../../model/schema.ts';
import { firstProblems, validateModel } from '../../model/validate.ts';
import { findCavities } from './cavity.ts';
import { readCmtSolution } from './cmtsolution.ts';
import { DeckGrid } from './deck-grid.ts';
import { readForceSolution } from './forcesolution.ts';
import { MESH_FOLDER, readInterfaces } from './interfaces.ts';
import { carriedFrequency, translateGround, type Ground } from './layers.ts';
import { readMeshParFile, type MeshParFile } from './mesh-par-file.ts';
import { readParFile, type ParFile } from './par-file.ts';
import { Placer } from './placement.ts';
import { translatePulses, type ScaledPulse } from './pulses.ts';
import type { DeckSource } from './source-blocks.ts';
import { readStations, type DeckStation } from './stations.ts';
import { decode, openText, problemAt, type ReadFile } from './text.ts';

export interface Deck {
  readonly model: Model;
  readonly warnings: Problem[];
  /** Turns problems with fields of the model into problems with the deck's own lines. */
  readonly locate: (problems: readonly Problem[]) => Problem[];
}

/** What was read, kept to trace a field of the model back to its line. */
interface Origins {
  readonly par: ParFile;
  readonly mesh: MeshParFile;
  readonly ground: Ground;
  readonly sources: readonly DeckSource[];
  readonly stations: readonly DeckStation[];
}

const MESH_PAR_FILE = `${MESH_FOLDER}Mesh_Par_file`;
const EXTERNAL_MESH = 'MESH-default';
const FAULTS_FILE = 'DATA/Par_file_faults';

/** Reads the two files of settings, and refuses at once all that cannot be run. */
function readSettings(read: ReadFile): { par: ParFile; mesh: MeshParFile } {
  const par = readParFile(openText(read, 'DATA/Par_file'));
  const unsupported = [...par.unsupported];
  if (read(FAULTS_FILE)) {
    unsupported.push(problemAt({ file: FAULTS_FILE }, 'Faults are not supported.', 'Remove it to use point sources.'));
  }
  const bytes = read(MESH_PAR_FILE);
  if (!bytes) {
    const remedy = `Describe the mesh for the internal mesher, in ${MESH_FOLDER}.`;
    const problem = hasExternalMesh(read)
      ? problemAt({ file: EXTERNAL_MESH }, 'An external mesh is not supported.', remedy)
      : problemAt({ file: MESH_PAR_FILE }, 'The deck has no such file, and an external mesh is not supported.', remedy);
    throw new InputError([problem, ...unsupported]);
  }
  const mesh = readMeshParFile(decode(MESH_PAR_FILE, bytes));
  unsupported.push(...mesh.unsupported, ...findCavities(read, mesh.settings.find('CAVITY_FILE')));
  if (unsupported.length) throw new InputError(unsupported);
  return { par, mesh };
}

function hasExternalMesh(read: ReadFile): boolean {
  return read(`${EXTERNAL_MESH}/nummaterial_velocity_file`) !== undefined;
}

/** Where a run may not be the one that SPECFEM3D would make. */
function* departures(read: ReadFile, par: ParFile, { terrain }: Ground): Generator<Problem> {
  if (hasExternalMesh(read)) {
    yield problemAt({ file: EXTERNAL_MESH }, 'This mesh is not used.', `${MESH_PAR_FILE} is taken instead.`);
  }
  if (par.boundaries.top === 'stacey' && typeof terrain !== 'number') {
    yield problemAt(
      par.settings.get('STACEY_INSTEAD_OF_FREE_SURFACE'),
      'A sloping face that absorbs is not stepped quite as SPECFEM3D steps it.',
      'Expect the traces to differ from its own by a few tenths of a per cent.',
    );
  }
}

function translateSource(source: DeckSource, { pulse, peak = 1 }: ScaledPulse, placer: Placer): Source {
  const { tensor, force } = source.strength;
  return {
    ...(source.name && { name: source.name }),
    at: placer.place(source.point, tensor !== undefined),
    ...(force ? { force: { x: peak * force.x, y: peak * force.y, z: peak * force.z } } : { tensor }),
    pulse,
  };
}

function originOf([key, item, part, more]: FieldPath, origins: Origins): Place | undefined {
  const { par, mesh, ground, sources, stations } = origins;
  const index = Number(item);
  switch (key) {
    case 'time':
      return par.settings.get('DT');
    case 'duration':
      return par.settings.get('NSTEP');
    case 'domain':
      return mesh.settings.get(item === 'x' ? 'LONGITUDE_MAX' : item === 'y' ? 'LATITUDE_MAX' : 'DEPTH_BLOCK_KM');
    case 'terrain':
      return ground.layers[0].interfaceRow;
    case 'layers':
      if (part === 'bottom') return ground.layers[index + 1]?.interfaceRow;
      return ground.layers[index]?.[part === 'elements' ? 'interfaceRow' : 'materialRow'];
    case 'mesh':
    case 'frequency':
      return item === 'regions' ? ground.regions[Number(part)]?.materialRow : mesh.settings.get('NEX_XI');
    case 'sources': {
      const source = sources.at(index);
      if (part === 'pulse') return source?.timeFunction ?? source?.halfDuration;
      if (part !== 'at') return source?.header;
      return more === 'x' || more === 'y' ? source?.point.across : source?.point.vertical;
    }
    case 'receivers':
      return stations.at(index)?.point.across;
    default:
      return undefined;
  }
}

/** Translates a SPECFEM3D folder into a model in which every one of its conventions has become an explicit value. */
export function readDeck(read: ReadFile, name: string = 'SPECFEM3D deck'): Deck {
  const { par, mesh } = readSettings(read);
  const interfaces = readInterfaces(read, mesh.settings.get('INTERFACES_FILE'));
  const grid = new DeckGrid(mesh, interfaces);
  const ground = translateGround(mesh, interfaces, grid);
  const sources = par.forces
    ? readForceSolution(openText(read, 'DATA/FORCESOLUTION', par.settings.get('USE_FORCE_POINT_SOURCE')), par)
    : readCmtSolution(openText(read, 'DATA/CMTSOLUTION'), par);
  const { start, pulses } = translatePulses(read, sources, par);
  const { stations, warnings: repeats } = readStations(openText(read, 'DATA/STATIONS'), par.coordinates);

  const placer = new Placer(grid, mesh, par);
  const { utmZone } = par.coordinates;
  const regions = ground.regions.map(({ region }) => region);
  const input: ModelInput = {
    lobatto: 1,
    name,
    domain: { x: mesh.x, y: mesh.y, depth: 0 - mesh.floor, ...(utmZone && { utmZone }) },
    ...(ground.terrain !== 0 && { terrain: ground.terrain }),
    frequency: carriedFrequency(mesh, grid),
    duration: Number(((par.steps - 1) * par.dt).toPrecision(15)),
    layers: ground.layers.map(({ layer }) => layer),
    sources: sources.map((source, index) => translateSource(source, pulses[index], placer)),
    receivers: stations.map(({ network, name, point }) => ({ network, name, at: placer.place(point) })),
    record: par.record,
    boundaries: par.boundaries,
    mesh: { degree: 4, columns: mesh.columns, ...(regions.length > 0 && { regions }) },
    time: { step: par.dt, start, ...(par.sampleEvery > 1 && { sampleEvery: par.sampleEvery }) },
  };
  if (placer.problems.length) throw new InputError(firstProblems(placer.problems));

  const warnings = [
    ...par.warnings,
    ...mesh.settings.warnings,
    ...departures(read, par, ground),
    ...firstProblems([...repeats, ...placer.warnings]),
  ];
  const locate = (problems: readonly Problem[]): Problem[] =>
    problems.map((problem) => {
      const origin = problem.file ? undefined : originOf(problem.field ?? [], { par, mesh, ground, sources, stations });
      return origin ? problemAt(origin, problem.message, problem.remedy) : problem;
    });
  try {
    return { model: validateModel(input), warnings, locate };
  } catch (error) {
    throw error instanceof InputError ? new InputError(locate(error.problems)) : error;
  }
}

import type { Report } from '../../formats/exported-run.ts';
import { type CodeRules, fitCodes } from '../../formats/seismic/codes.ts';
import { textFile, type TraceFile } from '../../formats/trace-text.ts';
import { attenuationSettings } from '../../model/attenuation.ts';
import { absorbs, boundariesOf } from '../../model/boundaries.ts';
import { northAt } from '../../model/geography.ts';
import { type FieldPath, InputError } from '../../model/input-error.ts';
import type { Model } from '../../model/schema.ts';
import { quantityName } from '../../model/traces.ts';
import type { Vec3 } from '../../model/vector.ts';
import { figure, listOf } from '../../model/wording.ts';
import { planRun } from '../../solver/plan.ts';
import { prepareSimulation, type Simulation } from '../../solver/simulation.ts';
import { materialFiles, TOMOGRAPHY_FOLDER } from './material-files.ts';
import { meshFiles } from './mesh-files.ts';
import { parFileText, type Settings } from './par-file.ts';
import { sourceFiles } from './source-files.ts';

const CODES: CodeRules = {
  format: 'SPECFEM3D',
  lengths: { network: 8, name: 32 },
  clean: (text) => text.replace(/[^\w-]/g, ''),
};
const SAVED = ['displacement', 'velocity', 'acceleration', 'pressure', 'strain'] as const;
/** SPECFEM3D keeps its points in single precision, which is too coarse at UTM's millions of metres. */
const FARTHEST_METRES = 100_000;

const HOW_TO_RUN = `A model for SPECFEM3D Cartesian, with its own mesh. In this folder, with SPECFEM3D's programs on the path:

  mkdir -p OUTPUT_FILES/DATABASES_MPI
  xdecompose_mesh 1 MESH OUTPUT_FILES/DATABASES_MPI
  xgenerate_databases
  xspecfem3D

For more processes, set NPROC in DATA/Par_file, give xdecompose_mesh that number, and use mpirun for the other two.
To run the same folder in Lobatto and compare:

  lobatto run . --out lobatto
  lobatto compare lobatto OUTPUT_FILES
`;

function refuse(field: FieldPath, message: string, remedy: string): never {
  throw new InputError({ field, message: `A SPECFEM3D folder ${message}`, remedy });
}

/** The nearest model that SPECFEM3D can run: of degree 4, and with Stacey's condition in place of a sponge. */
function withinReach(model: Model, report: Report): Model {
  const given = boundariesOf(model);
  if (given.sides === 'periodic' || model.sources.some(({ planeWave }) => planeWave))
    refuse(['boundaries'], 'cannot hold periodic sides or a plane wave.', 'Use point sources or faults.');
  if (given.sides === 'free' && (absorbs(given.bottom) || absorbs(given.top)))
    refuse(['boundaries'], 'cannot have free sides where something else absorbs.', 'Let the sides absorb.');
  if (new Set(model.sources.map(({ force }) => !force)).size > 1)
    refuse(['sources'], 'holds forces or moments, and not both.', 'Write one folder for each, and add their traces.');
  if (model.receivers.length === 0) refuse(['receivers'], 'needs a receiver.', 'Add one.');
  if (Object.values(given).includes('sponge'))
    report('Stacey’s condition takes the place of the sponge, and reflects more.');
  if ((model.mesh?.degree ?? 4) !== 4) report('The elements are of degree 4, as SPECFEM3D’s are.');
  const [sides, bottom, top] = [given.sides, given.bottom, given.top].map((kind) =>
    absorbs(kind) ? ('stacey' as const) : ('free' as const),
  );
  return { ...model, boundaries: { sides, bottom, top }, mesh: { ...model.mesh, degree: 4 } };
}

function settingsOf(model: Model, { problem: { mesh, dt, loads }, steps, traces }: Simulation): Settings {
  const { sides, bottom, top } = boundariesOf(model);
  const { reference, band } = attenuationSettings(model);
  const saved = SAVED.filter((quantity) => traces.quantities.includes(quantity));
  return {
    ...{
      NSTEP: steps,
      DT: dt,
      NTSTEP_BETWEEN_OUTPUT_SEISMOS: steps,
      NTSTEP_BETWEEN_OUTPUT_SAMPLE: 1,
      NGNOD: mesh.curves ? 27 : 8,
    },
    ...{
      STACEY_ABSORBING_CONDITIONS: absorbs(sides),
      STACEY_INSTEAD_OF_FREE_SURFACE: absorbs(top),
      BOTTOM_FREE_SURFACE: absorbs(sides) && !absorbs(bottom),
    },
    ...{ USE_FORCE_POINT_SOURCE: 'force' in loads[0].strength, TOMOGRAPHY_PATH: `./${TOMOGRAPHY_FOLDER}` },
    ...(mesh.attenuation && {
      ATTENUATION: true,
      ATTENUATION_f0_REFERENCE: reference,
      MIN_ATTENUATION_PERIOD: 1 / band[1],
      MAX_ATTENUATION_PERIOD: 1 / band[0],
    }),
    ...Object.fromEntries(
      (saved.length > 0 ? saved : ['velocity']).map((quantity) => [`SAVE_SEISMOGRAMS_${quantity.toUpperCase()}`, true]),
    ),
  };
}

function* departures(model: Model, { problem, traces }: Simulation, shift: Vec3): Generator<string> {
  const lost = traces.quantities.filter((quantity) => !SAVED.some((saved) => saved === quantity));
  if (lost.length > 0) yield `SPECFEM3D does not record ${listOf(lost.map(quantityName), 'or')}.`;
  if (traces.start !== 0) yield `SPECFEM3D’s time 0 is the model’s ${figure(traces.start)} s.`;
  if (shift.some(Boolean)) yield `x and y count from the model’s x = ${shift[0]}, y = ${shift[1]}.`;
  if (problem.mesh.attenuation) yield 'SPECFEM3D makes its own fit to Q, with three solids.';
  if (problem.mesh.materials.some(({ stiffness }) => stiffness))
    yield 'Its absorbing faces go by the speeds along x, so they reflect a little differently.';
  const turn = traces.stations.reduce(
    (most, { position }) => Math.max(most, Math.abs(northAt(model, position[0], position[1]))),
    0,
  );
  if (turn > 0.01) yield `Its components are along x and y, up to ${figure(turn)}° from east and north.`;
}

/** A model as a folder that SPECFEM3D runs: our mesh as an external one, our time step, and our sources' histories. */
export function* writeDeck(given: Model, report: Report): Generator<TraceFile> {
  const notes: string[] = [];
  const note: Report = (text) => void notes.push(text);
  const model = withinReach(given, note);
  const simulation = prepareSimulation(model, planRun(model));
  const [{ mesh }, { stations }] = [simulation.problem, simulation.traces];
  const [west, south] = [model.domain.x[0], model.domain.y[0]].map((edge) =>
    Math.abs(edge) > FARTHEST_METRES ? Math.floor(edge) : 0,
  );
  const shift: Vec3 = [west, south, 0];
  yield* sourceFiles(model, simulation, shift);
  const { ids, files, isAnisotropic } = materialFiles(mesh, shift, note);
  yield* files;
  yield* meshFiles(mesh, ids, shift);
  const { codes, files: renamed } = fitCodes(stations, CODES, note);
  const rows = stations.map(
    ({ position: [x, y, z] }, n) =>
      `${codes[n].name} ${codes[n].network} ${[y - south, x - west, 0, z].map((value) => value.toFixed(6)).join(' ')}\n`,
  );
  yield* [...renamed, textFile('DATA/STATIONS', rows.join(''))];
  yield textFile(
    'DATA/Par_file',
    parFileText({ ...settingsOf(model, simulation), ...(isAnisotropic && { ANISOTROPY: true, MODEL: 'tomo' }) }),
  );
  notes.push(...departures(model, simulation, shift));
  yield textFile(
    'README.txt',
    HOW_TO_RUN +
      (notes.length > 0 ? `\nHow it differs from the model:\n\n${notes.map((text) => `- ${text}\n`).join('')}` : ''),
  );
  for (const text of notes) report(text);
}

// A run's sources, receivers and views, dealt out to the ranks.
import { bisectLeft, cumsum, range } from 'd3-array';
import { createNodeMap, plainNumbering } from '../../mesh/numbering.ts';
import { partitionMesh } from '../../mesh/partition.ts';
import { elementsAround, pickRows } from '../../mesh/piece.ts';
import { assembleMesh, findLargestPushes } from '../assembly.ts';
import type { SamplePoints, WaveProblem } from '../executor.ts';
import { loadRecordLength, type LoadTable, tabulateLoads } from '../loads.ts';
import { sampledPiece } from '../media.ts';
import { scalesOf } from '../scales.ts';
import { type Division, placesByOwner } from './division.ts';
import { FOREIGN, type Share } from './share.ts';

/** What a rank needs for a run beside its mesh, as plain data. */
export interface Portion extends Omit<WaveProblem, 'mesh' | 'basis' | 'loads' | 'share'> {
  readonly share: Pick<Share, 'loads' | 'scales' | 'largestPushes'>;
  /** As `findForeignPoints` takes them. */
  readonly foreignCorners: Uint32Array;
}

/** Where a portion's histories, probes and points stand among the whole run's. */
export interface Places {
  readonly histories: Uint32Array;
  readonly probes: Uint32Array;
  readonly framePoints: readonly Uint32Array[];
  readonly peakPoints: Uint32Array;
}

/** As one executor would find them, from the elements round the loads alone. */
function largestPushesOf(problem: WaveProblem, loads: LoadTable): Float64Array {
  const { mesh, basis } = problem;
  const around = elementsAround(mesh, loads.elements);
  if (around.length === 0) return new Float64Array(problem.histories);
  const near = { ...problem, mesh: sampledPiece(mesh, basis, around) };
  const [split, nodeMap] = [partitionMesh(near.mesh, 1), createNodeMap(basis.degree)];
  const numberings = split.partitions.map(({ topology }) => plainNumbering(topology, nodeMap));
  const { density, length } = scalesOf(mesh);
  const parts = assembleMesh(near, split, numberings).parts.map((part) => ({
    ...part,
    scale: part.fluid ? density * length : 1,
  }));
  return findLargestPushes(near, parts, { ...loads, elements: loads.elements.map((one) => bisectLeft(around, one)) });
}

/** Some entries of the table, in its order, which is that in which every rank adds their forces at a point. */
function pickLoads(
  { basis }: WaveProblem,
  { inFluid, starts, histories, records }: LoadTable,
  entries: readonly number[],
): { table: Omit<LoadTable, 'elements'>; histories: Uint32Array } {
  const rows = entries.flatMap((entry) => range(starts[entry], starts[entry + 1]));
  const followed = pickRows(histories, rows);
  const used = Uint32Array.from(new Set(followed)).sort();
  return {
    histories: used,
    table: {
      inFluid: entries.map((entry) => inFluid[entry]),
      starts: Uint32Array.from([0, ...cumsum(entries, (entry) => starts[entry + 1] - starts[entry])]),
      histories: followed.map((history) => bisectLeft(used, history)),
      records: pickRows(records, rows, loadRecordLength(basis)),
    },
  };
}

export function dealOut(
  problem: WaveProblem,
  division: Division,
): { portions: Portion[]; places: Places[]; largestPushes: Float64Array } {
  const { mesh, basis, dt, probes, views, partitions } = problem;
  const { members, owners, positions } = division;
  const loads = tabulateLoads(mesh, basis, problem.loads);
  const largestPushes = largestPushesOf(problem, loads);
  const entries = members.map((): number[] => []);
  loads.elements.forEach((element, entry) => division.ranksAt(element).forEach((rank) => entries[rank].push(entry)));

  const dealt = (elements: ArrayLike<number>): Uint32Array[] =>
    placesByOwner(members.length, elements.length, (place) => owners[elements[place]]);
  const pointsAt = ({ elements, references }: SamplePoints, places: Uint32Array): SamplePoints => ({
    elements: places.map((place) => positions[elements[place]]),
    references: pickRows(references, places, 3),
  });
  const probePlaces = dealt(probes.map(({ element }) => element));
  const framePlaces = views?.framePoints.map(({ elements }) => dealt(elements)) ?? [];
  const peakPlaces = dealt(views?.peakPoints.elements ?? []);

  const picked = entries.map((own) => pickLoads(problem, loads, own));
  const places = members.map((_, rank): Places => ({
    histories: picked[rank].histories,
    probes: probePlaces[rank],
    framePoints: framePlaces.map((byRank) => byRank[rank]),
    peakPoints: peakPlaces[rank],
  }));
  const portions = places.map((own, rank): Portion => {
    const loaded = entries[rank].map((entry) => loads.elements[entry]);
    const elements = loaded.map((element) => (owners[element] === rank ? positions[element] : FOREIGN));
    return {
      dt,
      partitions,
      histories: own.histories.length,
      probes: Array.from(own.probes, (place) => ({ ...probes[place], element: positions[probes[place].element] })),
      views: views && {
        ...views,
        framePoints: views.framePoints.map((points, set) => pointsAt(points, own.framePoints[set])),
        peakPoints: pointsAt(views.peakPoints, own.peakPoints),
      },
      share: { loads: { ...picked[rank].table, elements }, scales: scalesOf(mesh), largestPushes },
      foreignCorners: division.cornersFor(
        rank,
        loaded.filter((element) => owners[element] !== rank),
      ),
    };
  });
  return { portions, places, largestPushes };
}

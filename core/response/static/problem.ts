import { min } from 'd3-array';
import type { ElementForm } from '../../krylov/element-form.ts';
import { createBasis, DEFAULT_DEGREE } from '../../mesh/basis.ts';
import { allElements } from '../../mesh/selection.ts';
import { buildTopology, type Topology } from '../../mesh/topology.ts';
import type { Problem } from '../../model/input-error.ts';
import { expandReceivers } from '../../model/receivers.ts';
import type { Model } from '../../model/schema.ts';
import { multiplyPoints, type SparseMatrix, transposed } from '../../model/sparse-matrix.ts';
import { firstProblems, refuse } from '../../model/validate.ts';
import { distance } from '../../model/vector.ts';
import { figure } from '../../model/wording.ts';
import { driveSource, placedSources } from '../../solver/drives.ts';
import { mediaOf } from '../../solver/media.ts';
import { mapOrRefuse } from '../../solver/places.ts';
import { namedSources, namedStations, oncePerField, outsideMap } from '../../solver/plan/placement.ts';
import type { PlacedSource } from '../../solver/run-types.ts';
import { nearestPowerOfTwo } from '../../solver/scales.ts';
import { loadVector } from '../loads.ts';
import { mapGridOf, placeSites, type Sites } from '../sites.ts';
import { type Constrained, constrain } from './constraints.ts';
import type { Focus } from './foci.ts';
import { solidGround, type SolidGround } from './ground.ts';
import { buildNestedMesh, type NestedMesh } from './nested-mesh.ts';
import { SolidPlaces } from './places.ts';
import { growTree } from './sizing.ts';
import { placeOf, staticSource } from './sources.ts';

/** Qᵀ K Q u = Qᵀ F, where Q is the form's `spread`. Both sides are scaled so that the smallest elements' K is about 1. */
export interface StaticProblem {
  readonly nested: NestedMesh;
  readonly topology: Topology;
  readonly form: ElementForm & Constrained;
  /** Qᵀ */
  readonly collect: SparseMatrix;
  readonly load: Float64Array;
  readonly sites: Sites;
  readonly sources: readonly PlacedSource[];
  readonly warnings: readonly Problem[];
}

/** Within so many of its elements, a source's jump in displacement is blurred. */
const BLURRED = 2;
/** Enough to show a radar's fringes. */
const MAP_POINTS = 65_536;

function blurWarnings(model: Model, ground: SolidGround, foci: readonly Focus[]): Iterable<Problem> {
  const widest = foci.reduce((most, { width }) => Math.max(most, width), 0);
  const sorted = foci.toSorted((a, b) => b.position[2] - a.position[2]);
  return oncePerField(namedStations(expandReceivers(model)), ({ label, at, field }) => {
    const station = placeOf(ground, at);
    for (const { position, width } of sorted) {
      if (station[2] - position[2] > BLURRED * widest) break;
      // A buried fault's own elements are half its depth, so the ground above is just clear of them.
      if (distance(station, position) > 0.95 * BLURRED * width) continue;
      const message = `${label} is within ${figure(BLURRED * width)} m of a source, where the offsets are blurred.`;
      return { field, message, remedy: 'Raise static.refinement, or trust only the stations farther away.' };
    }
    return undefined;
  });
}

export function prepareStatic(model: Model): StaticProblem {
  const stations = namedStations(expandReceivers(model));
  refuse(oncePerField([...namedSources(model), ...stations], (point) => outsideMap(model, point)));
  const ground = solidGround(model);
  const positions = stations.map(({ at }) => placeOf(ground, at));
  const sources = mapOrRefuse(model.sources, (_, index) => staticSource(model, ground, index, positions));
  const foci = sources.flatMap((source) => source.foci);
  const finest = min(foci, ({ width }) => width) ?? 1;

  const basis = createBasis(DEFAULT_DEGREE);
  const { tree, centre } = growTree(model, ground, foci);
  const nested = buildNestedMesh(tree, ground, centre, basis);
  // The locator puts its bins over `domain`, which must hold some elements however narrow the model is.
  const domain = [model.domain.x, model.domain.y].map(([low, high]) => [low - 2 * finest, high + 2 * finest] as const);
  const mesh = { ...nested.mesh, domain: [...domain, [-model.domain.depth - 2 * finest, Infinity] as const] };
  const places = new SolidPlaces(model, mesh, ground);
  const driven = mapOrRefuse(sources, ({ source }, index) =>
    driveSource(places, source, index, { start: 0, dt: model.duration, steps: 1 }),
  );
  const sites = placeSites(places, mapGridOf(model, MAP_POINTS), (at) => !places.isInWater(at));

  const { vs, rho } = ground.layers[ground.layers.length - 1];
  const factor = 1 / nearestPowerOfTwo(rho * vs * vs * finest);
  const topology = buildTopology(mesh, allElements(mesh));
  const terms = mediaOf(mesh, basis).map(({ law, moduli }, element) => ({ element, law, moduli, factor }));
  const form = { ...constrain(nested, topology, basis), mesh, terms };
  const collect = transposed(form.spread, form.pointCount);
  const load = new Float64Array(3 * form.pointCount);
  multiplyPoints(
    collect,
    load,
    loadVector(
      form,
      driven.flatMap(({ drives }) => drives),
      () => factor,
    ),
  );
  const warnings = [...sites.warnings, ...firstProblems(blurWarnings(model, ground, foci))];
  return { nested, topology, form, collect, load, sites, sources: placedSources(model, driven), warnings };
}

import { min } from 'd3-array';
import { edgesOf, ElementShape } from '../../mesh/element-shape.ts';
import { elementCount, isFluidElement, type Mesh } from '../../mesh/mesh.ts';
import { facePlace } from '../../mesh/topology.ts';
import { materialsOf } from '../../model/ground.ts';
import type { Problem } from '../../model/input-error.ts';
import { isFluid } from '../../model/material.ts';
import type { Model } from '../../model/schema.ts';
import type { ParFile } from './par-file.ts';
import type { Site } from './placement.ts';
import { positiveOf, problemAt, refuse } from './text.ts';

/** SPECFEM3D's automatic band begins just under the shortest period, and spans this ratio. */
const BAND_SLACK = 0.99;
const BAND_RATIO = 10 ** 1.75;
/** Ground that is less than this far under z = 0 gets no ocean load, m. */
const LEAST_OCEAN = 10;

/** The period at which the slowest wave has five points to its length in every element. */
export function shortestPeriod(mesh: Mesh): number {
  const shape = new ElementShape(mesh);
  let crossing = 0;
  for (let element = 0; element < elementCount(mesh); element++) {
    const material = mesh.materials[mesh.materialOf[element]];
    // A uniform material needs no nodes.
    if (material.at) shape.load(element);
    crossing = Math.max(crossing, edgesOf(mesh, element)[1] / shape.slowestSpeed(material));
  }
  return 1.25 * crossing;
}

/** `ground` is a model of the deck's materials, and `period` the shortest that its mesh carries. */
export function attenuationOfDeck(par: ParFile, ground: Model, period: number): Model['attenuation'] {
  const { attenuation, settings } = par;
  if (!attenuation || materialsOf(ground).every(({ material }) => isFluid(material))) {
    return ground.volumes?.some(({ data }) => data?.qs) ? { fit: 'none' } : undefined;
  }
  const valueOf = (key: string): number =>
    positiveOf(settings.find(key) ?? refuse(attenuation, `The file lacks ${key}.`, 'Add it.'));
  const [shortest, longest] = par.automaticBand
    ? [BAND_SLACK * period, BAND_SLACK * period * BAND_RATIO]
    : ['MIN', 'MAX'].map((end) => valueOf(`${end}_ATTENUATION_PERIOD`));
  return {
    fit: par.anisotropy ? 'specfem-unscaled' : 'specfem',
    reference: valueOf('ATTENUATION_f0_REFERENCE'),
    band: [1 / longest, 1 / shortest],
  };
}

/** Switches that Lobatto lacks, but that change nothing on most meshes. */
export function* unsupportedAt({ mesh, topFaces, bottomFaces }: Site, par: ParFile): Generator<Problem> {
  const isWet = (face: number): boolean => isFluidElement(mesh, Math.floor(face / 6));
  if (par.oceanLoad) {
    const shape = new ElementShape(mesh);
    const heightOf = (face: number): number => shape.load(Math.floor(face / 6)).position(facePlace(face % 6))[2];
    if ((min(topFaces, heightOf) ?? 0) < -LEAST_OCEAN) {
      const remedy = 'Set APPROXIMATE_OCEAN_LOAD = .false., and mesh the water as a fluid if it matters.';
      yield problemAt(par.oceanLoad, 'An ocean load is not supported.', remedy);
    }
  }
  if (par.freeFloor && bottomFaces.some(isWet)) {
    yield problemAt(par.freeFloor, 'A free floor under a fluid is not supported.', 'Set it to .false.');
  }
}

/** Where a run may not be the one that SPECFEM3D would make. */
export function* departures({ terrain = 0 }: Model, par: ParFile): Generator<Problem> {
  if (par.pml) {
    yield problemAt(
      par.pml,
      'Lobatto’s own absorbing layer takes the place of the C-PML, and is added outside the mesh.',
      'Expect the traces to differ from SPECFEM3D’s by what each layer reflects.',
    );
  }
  if (par.boundaries.top === 'stacey' && typeof terrain !== 'number') {
    yield problemAt(
      par.settings.get('STACEY_INSTEAD_OF_FREE_SURFACE'),
      'A sloping face that absorbs is not stepped quite as SPECFEM3D steps it.',
      'Expect the traces to differ from its own by a few tenths of a per cent.',
    );
  }
}

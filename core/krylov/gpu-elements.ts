import { group, range } from 'd3-array';
import elements from '../../shaders/krylov/elements.wgsl?raw';
import laws from '../../shaders/krylov/laws.wgsl?raw';
import triples from '../../shaders/krylov/triples.wgsl?raw';
import { BULGE, bulgeEntry, elementMap, MAP_LENGTH, TRILINEAR_LENGTH } from '../mesh/element-map.ts';
import { BackendError } from '../solver/backend-types.ts';
import { nodeReference, nodeWeights } from '../solver/element-nodes.ts';
import { LAW_WIDTHS } from '../solver/laws.ts';
import { nearestPowerOfTwo } from '../solver/scales.ts';
import { type ElementForm, strideOf, type Term } from './element-form.ts';
import type { GpuSpace, GpuVector, Pass } from './gpu-space.ts';
import type { Operator } from './space.ts';

const EVERY_AXIS = 3;

/** Sorts terms into lots, within each of which no two share a point. Any two that do share a corner. */
function colourTerms(form: ElementForm, terms: readonly Term[]): Term[][] {
  const { size, degree } = form.basis;
  const corners = range(8).map(
    (corner) => degree * ((corner & 1) + size * ((corner >> 1) & 1) + size * size * (corner >> 2)),
  );
  const takenBy = new Int32Array(form.pointCount).fill(-1);
  const lots: Term[][] = [];
  const isTaken = (first: number): boolean =>
    corners.some((node) => takenBy[form.points[first + node]] === lots.length);
  for (let left = terms; left.length > 0;) {
    const lot: Term[] = [];
    left = left.filter((term) => {
      const first = size * size * size * term.element;
      if (isTaken(first)) return true;
      for (const node of corners) takenBy[form.points[first + node]] = lots.length;
      lot.push(term);
      return false;
    });
    lots.push(lot);
  }
  return lots;
}

/** The powers of ξ, η and ζ in each monomial of a map, but for the constant. */
function monomialsOf({ mesh }: ElementForm): number[][] {
  const base = mesh.curves ? 3 : 2;
  return range(1, base ** 3).map((at) => [0, 1, 2].map((axis) => Math.floor(at / base ** axis) % base));
}

function basisTables(form: ElementForm): Float64Array {
  const { basis } = form;
  const { size, derivative } = basis;
  const weights = nodeWeights(basis);
  const records = range(size ** 3).flatMap((node) => {
    const reference = nodeReference(basis, node);
    const slope = (powers: readonly number[], along: number): number =>
      powers.reduce(
        (product, power, axis) =>
          product * (axis === along ? power && power * reference[axis] ** (power - 1) : reference[axis] ** power),
        1,
      );
    return [weights[node], ...monomialsOf(form).flatMap((powers) => [0, 1, 2].map((along) => slope(powers, along)))];
  });
  return Float64Array.from([...derivative, ...records]);
}

/** Each element is scaled to a size of about 1, so that its Jacobian is within the range of 32-bit floats. */
function shapeTable(form: ElementForm, terms: readonly Term[]): Float64Array {
  const record = 1 + 3 * monomialsOf(form).length;
  const table = new Float64Array(record * terms.length);
  const map = new Float64Array(MAP_LENGTH);
  terms.forEach(({ element, factor }, index) => {
    elementMap(form.mesh, element, map);
    const size = nearestPowerOfTwo(Math.abs(map[3]) + Math.abs(map[4]) + Math.abs(map[5]));
    if (form.mesh.curves) for (let at = 0; at < TRILINEAR_LENGTH; at++) map[BULGE + bulgeEntry(at)] += map[at];
    const first = (form.mesh.curves ? BULGE : 0) + 2;
    table[record * index] = factor * size;
    for (let at = 1; at < record; at++) table[record * index + at] = map[first + at] / size;
  });
  return table;
}

/** The records of elements.wgsl, and the coefficients that they point to. Those that terms share are kept once. */
function termTables(terms: readonly Term[]): { records: Uint32Array; moduli: Float64Array } {
  const places = new Map<Term['moduli'], number>();
  const records = new Uint32Array(4 * terms.length);
  let count = 0;
  terms.forEach((term, index) => {
    if (!places.has(term.moduli)) {
      places.set(term.moduli, count);
      count += term.moduli.length;
    }
    const perNode = strideOf(term) * LAW_WIDTHS[term.law];
    records.set([term.element, places.get(term.moduli) ?? 0, perNode, term.axis ?? EVERY_AXIS], 4 * index);
  });
  const moduli = new Float64Array(count);
  for (const [values, place] of places) moduli.set(values, place);
  return { records, moduli };
}

/** Adds K x to its first vector: a dispatch for each colour of each law. Nothing is atomic, so it repeats bit for bit. */
export async function createStiffness(space: GpuSpace, form: ElementForm): Promise<Operator<GpuVector>> {
  const { pool, backend } = space;
  const { size, degree } = form.basis;
  const { maxComputeInvocationsPerWorkgroup: threads, maxComputeWorkgroupSizeX: width } = backend.device.limits;
  if (size ** 3 > Math.min(threads, width))
    throw new BackendError(`${backend.info.adapter} cannot solve on elements of degree ${degree}. Lower mesh.degree.`);
  if (!space.fits(form.points.length)) throw space.tooLarge('The mesh');
  const common = { points: pool.upload(form.points), tables: space.upload(basisTables(form)) };
  const passes: Pass[] = [];
  for (const [law, ofLaw] of group(form.terms, (term) => term.law)) {
    const choice = `fn law(g: Matrix, at: u32) -> Matrix { return ${law}(g, at); }`;
    const constants = { N: size, MONOMIALS: monomialsOf(form).length };
    const kernel = await space.compile(`${law}-elements`, { files: [triples, laws, choice, elements], constants });
    const lots = colourTerms(form, ofLaw);
    const terms = lots.flat();
    const { records, moduli } = termTables(terms);
    if (!space.fits(moduli.length)) throw space.tooLarge('The mesh');
    const buffers = {
      ...common,
      terms: pool.upload(records),
      shapes: space.upload(shapeTable(form, terms)),
      moduli: space.upload(moduli),
    };
    let first = 0;
    for (const { length } of lots) {
      passes.push({ kernel, buffers, workgroups: length, words: [first, length] });
      first += length;
    }
  }
  return space.operatorOf(passes);
}

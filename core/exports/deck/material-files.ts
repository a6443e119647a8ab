import { min } from 'd3-array';
import type { Report } from '../../formats/exported-run.ts';
import { textFile, type TraceFile } from '../../formats/trace-text.ts';
import { edgesOf } from '../../mesh/element-shape.ts';
import type { Mesh } from '../../mesh/mesh.ts';
import { allElements, boundsOf, type Range } from '../../mesh/selection.ts';
import { isotropicStiffness } from '../../model/anisotropy.ts';
import { SPECFEM_HIGHEST_Q } from '../../model/attenuation-specfem.ts';
import { shearShare } from '../../model/losses.ts';
import { isFluid, type Material, type MaterialField } from '../../model/material.ts';
import { between, evenlySpaced } from '../../model/surface.ts';
import type { Vec3 } from '../../model/vector.ts';

export const TOMOGRAPHY_FOLDER = 'DATA/tomo_files/';

/** Nodes of a gridded material along its shortest element edge, which has four intervals of its own. */
const NODES_PER_EDGE = 8;
const MOST_NODES = 2_000_000;
/** Shares of a box's sides at which a material is tried, to see along which axes it varies. */
const PROBES = [0.03, 0.21, 0.38, 0.5, 0.66, 0.83, 0.97];

const qualities = ({ qKappa = SPECFEM_HIGHEST_Q, qMu = SPECFEM_HIGHEST_Q }: Material): number[] =>
  [qKappa, qMu].map((q) => Math.min(q, SPECFEM_HIGHEST_Q));

function countsAlong(at: (...point: Vec3) => Material, box: readonly Range[], edge: number): number[] {
  const sample = (shares: readonly number[]): string =>
    JSON.stringify(at(between(...box[0], shares[0]), between(...box[1], shares[1]), between(...box[2], shares[2])));
  const probes = PROBES.flatMap((a) => PROBES.flatMap((b) => PROBES.map((c) => [a, b, c])));
  const wanted = box.map(([low, high], axis) =>
    probes.some((shares) => sample(shares) !== sample(shares.with(axis, 0.5)))
      ? (NODES_PER_EDGE * (high - low)) / edge
      : 1,
  );
  const excess = wanted.reduce((product, cells) => product * (cells + 1), 1) / MOST_NODES;
  const thinning = Math.max(excess, 1) ** (1 / Math.max(wanted.filter((cells) => cells > 1).length, 1));
  return wanted.map((cells) => Math.ceil(cells / thinning) + 1);
}

/** A material on an even grid about its elements: speeds or 21 constants, then density and, if there is loss, Qp and Qs. */
function tomography(
  mesh: Mesh,
  field: MaterialField,
  elements: readonly number[],
  shift: Vec3,
  isAnisotropic: boolean,
): { text: string; counts: number[] } {
  const [box, { at = (): Material => field }] = [boundsOf(mesh, elements), field];
  const counts = countsAlong(at, box, min(elements, (element) => edgesOf(mesh, element)[0]) ?? 1);
  const [xs, ys, zs] = box.map((range, axis) => evenlySpaced(range, counts[axis]));
  const limits = [Infinity, 0, Infinity, 0, Infinity, 0];
  const rowAt = (point: Vec3): string => {
    const material = at(...point);
    const { vp, vs, rho, stiffness } = material;
    [vp, vs, rho].forEach((value, n) =>
      limits.splice(2 * n, 2, Math.min(limits[2 * n], value), Math.max(limits[2 * n + 1], value)),
    );
    const [[qKappa, qMu], share] = [qualities(material), shearShare(material)];
    const values = [
      ...(isAnisotropic ? Array.from(stiffness ?? isotropicStiffness(material)) : [vp, vs]),
      rho,
      ...(mesh.attenuation ? [1 / (share / qMu + (1 - share) / qKappa), qMu] : []),
    ];
    return [
      ...point.map((value, axis) => (value - shift[axis]).toFixed(3)),
      ...values.map((value) => Number(value.toPrecision(8))),
    ].join(' ');
  };
  const rows = zs.flatMap((z) => ys.flatMap((y) => xs.map((x) => rowAt([x, y, z]))));
  const corners = [0, 1].flatMap((end) => box.map((range, axis) => range[end] - shift[axis]));
  const header = [corners, box.map(([low, high], axis) => (high - low) / (counts[axis] - 1)), counts, limits];
  return { text: `${[...header.map((line) => line.join(' ')), ...rows].join('\n')}\n`, counts };
}

/** Uniform materials are rows of a table, numbered from 1. The others are grids, numbered down from −1; and so are all, if any is anisotropic. */
export function materialFiles(
  mesh: Mesh,
  shift: Vec3,
  report: Report,
): { ids: number[]; files: TraceFile[]; isAnisotropic: boolean } {
  const used = [...Map.groupBy(allElements(mesh), (element) => mesh.materialOf[element])];
  const isAnisotropic = used.some(([index]) => mesh.materials[index].stiffness);
  const [ids, files, plain, gridded] = [[] as number[], [] as TraceFile[], [] as string[], [] as string[]];
  for (const [index, elements] of used) {
    const field = mesh.materials[index];
    const [domain, phase] = isFluid(field) ? [1, 'acoustic'] : [2, 'elastic'];
    if (!field.at && !isAnisotropic) {
      ids[index] = plain.push(
        [domain, plain.length + 1, field.rho, field.vp, field.vs, ...qualities(field), 0].join(' '),
      );
      continue;
    }
    const name = `material_${gridded.length + 1}.xyz`;
    ids[index] = -gridded.push(`${domain} ${-gridded.length - 1} tomography ${phase} ${name} 0 1`);
    const { text, counts } = tomography(mesh, field, elements, shift, isAnisotropic);
    files.push(textFile(TOMOGRAPHY_FOLDER + name, text));
    if (field.at)
      report(
        `A material that varies is sampled at ${counts.join(' × ')} nodes in ${name}, which smooths any jump within it.`,
      );
  }
  return {
    ids,
    files: [...files, textFile('MESH/nummaterial_velocity_file', `${[...plain, ...gridded].join('\n')}\n`)],
    isAnisotropic,
  };
}

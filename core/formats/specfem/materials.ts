import { isotropicStiffness } from '../../model/anisotropy.ts';
import { SPECFEM_HIGHEST_Q } from '../../model/attenuation-specfem.ts';
import { STIFFNESS_KEYS, type MaterialSpec } from '../../model/schema/material.ts';
import { rangeOf } from '../../model/volume.ts';
import { volumeIn } from '../grids/grid-file.ts';
import type { ParFile } from './par-file.ts';
import { columnsOf, integerOf, numberOf, positiveOf, refuse, requireFile, type Line, type ReadFile } from './text.ts';

/** A row of a table of materials, and the material in a model's terms. */
export interface DeckMaterial {
  readonly row: Line;
  /** Works it out, reading any file that it names, so a row that no element uses is never at fault. */
  readonly spec: () => Partial<MaterialSpec>;
}

/** The internal mesher lists the domain last, and an external mesh first. */
export type TableKind = 'internal' | 'external';

const PROPERTIES = ['rho', 'vp', 'vs', 'Qkappa', 'Qmu', 'anisotropy'] as const;
const COLUMNS = { internal: ['id', ...PROPERTIES, 'domain'], external: ['domain', 'id', ...PROPERTIES] } as const;
const GRIDDED_COLUMNS = {
  internal: ['id', 'kind', 'phase', 'file'],
  external: ['domain', 'id', 'kind', 'phase', 'file'],
} as const;
const POROELASTIC_WORDS = 17;

function wordsOf(row: Line): string[] {
  return row.text.split(/[\s,]+/);
}

export function materialId(row: Line, kind: TableKind): number {
  return integerOf({ ...row, field: ['id'], text: wordsOf(row)[COLUMNS[kind].indexOf('id')] ?? '' });
}

/** SPECFEM3D's two test materials couple the normal stresses to the shear in yz; the second is also stiffer. */
function flaggedStiffness(flag: Line, solid: { vp: number; vs: number; rho: number }): number[] | undefined {
  const model = integerOf(flag);
  if (model <= 0) return undefined;
  if (model > 2) refuse(flag, `There is no anisotropy model ${model}.`, 'Give 0, 1 or 2.');
  const coupling = -0.4 * solid.rho * solid.vp ** 2;
  return Array.from(isotropicStiffness(solid), (value, entry) =>
    ['c14', 'c24', 'c34'].includes(STIFFNESS_KEYS[entry]) ? coupling : value * (model === 2 ? 1.1 : 1),
  );
}

function qualityOf(value: Line): number {
  const q = numberOf(value);
  return q === 0 ? SPECFEM_HIGHEST_Q : Math.min(Math.max(positiveOf(value), 1), SPECFEM_HIGHEST_Q);
}

function gridded(read: ReadFile, par: ParFile, name: string, row: Line, isFluid: boolean): Partial<MaterialSpec> {
  const file = par.tomographyFolder + name;
  const data = volumeIn(requireFile(read, file, row), file, []);
  // With any other MODEL, SPECFEM3D reads the constants and then keeps only c11 and c66.
  if (data.stiffness && !(par.anisotropy && par.tomography)) {
    refuse(row, `${file} holds 21 elastic constants.`, 'Set ANISOTROPY = .true. and MODEL = tomo in the Par_file.');
  }
  if (isFluid !== (rangeOf(data.vs)[1] === 0)) {
    const message = `This material is a ${isFluid ? 'fluid, and vs is not' : 'solid, and vs is'} 0 in ${file}.`;
    refuse(row, message, 'Make the two agree.');
  }
  return { volume: file };
}

function isFluidDomain(domain: Line): boolean {
  const number = integerOf(domain);
  if (number === 1 || number === 2) return number === 1;
  return refuse(domain, `There is no domain ${domain.text}.`, 'Give 1 for a fluid or 2 for a solid.');
}

function plain(row: Line, kind: TableKind, par: ParFile): Partial<MaterialSpec> {
  const columns = columnsOf(row, COLUMNS[kind]);
  const [vp, rho] = [columns.vp, columns.rho].map(positiveOf);
  if (isFluidDomain(columns.domain)) return { vp, vs: 0, rho };
  const solid = { vp, vs: positiveOf(columns.vs), rho };
  const stiffness = par.anisotropy ? flaggedStiffness(columns.anisotropy, solid) : undefined;
  return {
    ...solid,
    ...(par.attenuation && { qKappa: qualityOf(columns.Qkappa), qMu: qualityOf(columns.Qmu) }),
    ...(stiffness && { stiffness }),
  };
}

/** The materials of a table, in its order. A gridded one takes its file's path as the name of its volume. */
export function readMaterials(read: ReadFile, rows: readonly Line[], kind: TableKind, par: ParFile): DeckMaterial[] {
  const ids = rows.map((row) => materialId(row, kind));
  const areOverlaid = par.tomography && ids.every((id) => id > 0);
  return rows.map((row, index) => ({
    row,
    spec(): Partial<MaterialSpec> {
      const words = wordsOf(row);
      if (ids[index] < 0) {
        const { kind: source, phase, file } = columnsOf(row, GRIDDED_COLUMNS[kind]);
        if (source.text !== 'tomography') {
          refuse(source, `A material of the kind ${source.text} is not supported.`, 'Give tomography and a file.');
        }
        return gridded(read, par, file.text, row, phase.text === 'acoustic');
      }
      if (kind === 'internal' ? words.length === POROELASTIC_WORDS : words[0] === '3') {
        refuse(row, 'A poroelastic material is not supported.', 'Use a fluid (domain 1) or a solid (domain 2).');
      }
      if (!areOverlaid) return plain(row, kind, par);
      const number = rows.length > 1 ? `_${String(kind === 'internal' ? index + 1 : ids[index]).padStart(2, '0')}` : '';
      return gridded(
        read,
        par,
        `tomography_model${number}.xyz`,
        row,
        isFluidDomain(columnsOf(row, COLUMNS[kind]).domain),
      );
    },
  }));
}

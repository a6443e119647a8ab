import type { Surface } from '../../model/schema.ts';
import type { MaterialSpec } from '../../model/schema/material.ts';
import type { DeckGrid } from './deck-grid.ts';
import type { DeckInterface } from './interfaces.ts';
import type { DeckMaterial } from './materials.ts';
import type { DeckRegion, MeshParFile, Range } from './mesh-par-file.ts';
import { refuse, type Line } from './text.ts';

type Layer = Partial<MaterialSpec> & { elements: number; bottom?: Surface };
type ModelRegion = Partial<MaterialSpec> & Record<'x' | 'y' | 'z', Range>;

export interface Ground {
  readonly terrain: Surface;
  /** From the top down, each with the rows of its material and of the interface over it. */
  readonly layers: { layer: Layer; materialRow: Line; interfaceRow: Line }[];
  readonly regions: { region: ModelRegion; materialRow: Line }[];
}

/** A sheet of elements: one material, and the regions that put others over parts of it. */
interface Sheet {
  readonly material: DeckMaterial;
  readonly patches: readonly DeckRegion[];
}

function paintSheet(regions: readonly DeckRegion[], sheet: number, mesh: MeshParFile): Sheet {
  const [nx, ny] = mesh.columns;
  const owners = new Int32Array(nx * ny).fill(-1);
  regions.forEach(({ x, y }, index) => {
    for (let j = y[0] - 1; j < y[1]; j++) owners.fill(index, j * nx + x[0] - 1, j * nx + x[1]);
  });
  const bare = owners.indexOf(-1);
  if (bare >= 0) {
    const element = [(bare % nx) + 1, Math.floor(bare / nx) + 1, sheet].join(', ');
    refuse(mesh.settings.get('NREGIONS'), `No region holds element (${element}).`, 'Cover the whole mesh.');
  }
  const visible = [...new Set(owners)].sort((a, b) => a - b).map((index) => regions[index]);
  const { material } = visible[0];
  const firstOther = visible.findIndex((region) => region.material !== material);
  return { material, patches: firstOther < 0 ? [] : visible.slice(firstOther) };
}

function paintSheets(mesh: MeshParFile, count: number): Sheet[] {
  const tooHigh = mesh.regions.find(({ z }) => z[1] > count);
  if (tooHigh) {
    const message = `The region ends at element ${tooHigh.z[1]}, but the interfaces file gives ${count} in depth.`;
    refuse(tooHigh.row, message, 'Make the two agree.');
  }
  const changes = new Set(mesh.regions.flatMap(({ z }) => [z[0], z[1] + 1]));
  const sheets: Sheet[] = [];
  for (let k = 1; k <= count; k++) {
    const regions = mesh.regions.filter(({ z }) => z[0] <= k && k <= z[1]);
    sheets.push(k === 1 || changes.has(k) ? paintSheet(regions, k, mesh) : sheets[k - 2]);
  }
  return sheets;
}

/** The stretches of consecutive sheets, counted from 1, over which `continues` joins each to the one below. */
function stretches(count: number, continues: (sheet: number) => boolean): Range[] {
  const found: Range[] = [[1, 1]];
  for (let sheet = 2; sheet <= count; sheet++) {
    if (continues(sheet)) found[found.length - 1][1] = sheet;
    else found.push([sheet, sheet]);
  }
  return found;
}

function surfaceAt(grid: DeckGrid, level: number, { x, y }: MeshParFile): Surface {
  const heights = Array.from(grid.y, (_, j) => Array.from(grid.x, (_, i) => grid.cornerHeight(i, j, level)));
  const first = heights[0][0];
  return heights.every((row) => row.every((z) => z === first)) ? first : { x, y, heights };
}

/** A layer ends at each interface, and wherever the material changes from one whole sheet to the next. */
export function translateGround(mesh: MeshParFile, interfaces: readonly DeckInterface[], grid: DeckGrid): Ground {
  const sheets = paintSheets(mesh, grid.sheets);
  const over = interfaces.flatMap((surface) => new Array<DeckInterface>(surface.elements).fill(surface));
  const sameLayer = (k: number): boolean =>
    over[k - 1] === over[k - 2] && sheets[k - 1].material === sheets[k - 2].material;
  const layers = stretches(sheets.length, sameLayer).map(([first, last]) => {
    const { material } = sheets[first - 1];
    const bottom = first > 1 ? { bottom: surfaceAt(grid, first - 1, mesh) } : {};
    const layer = { ...material.spec(), elements: last - first + 1, ...bottom };
    return { layer, materialRow: material.row, interfaceRow: over[first - 1].row };
  });

  const regions = mesh.regions.flatMap((region) => {
    const shows = (k: number): boolean => sheets[k - 1].patches.includes(region);
    const { x, y, material } = region;
    return stretches(sheets.length, (k) => shows(k) === shows(k - 1))
      .filter(([first]) => shows(first))
      .map((z) => ({ region: { x, y, z, ...material.spec() }, materialRow: material.row }));
  });
  return { terrain: surfaceAt(grid, sheets.length, mesh), layers: layers.reverse(), regions };
}

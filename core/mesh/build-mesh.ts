import type { Material } from '../model/material.ts';
import type { Model } from '../model/schema.ts';
import type { Vec3 } from '../model/vector.ts';
import { columnHeights, gridSize, type MeshGrid } from './grid.ts';
import type { Mesh } from './mesh.ts';

function placeVertices(model: Model, grid: MeshGrid, origin: Vec3): Float64Array {
  const perLevel = grid.x.length * grid.y.length;
  const vertices = new Float64Array(3 * perLevel * (gridSize(grid)[2] + 1));
  grid.y.forEach((y, j) => {
    grid.x.forEach((x, i) => {
      columnHeights(model, grid, i, j).forEach((z, k) => {
        const at = 3 * (i + j * grid.x.length + k * perLevel);
        vertices[at] = x - origin[0];
        vertices[at + 1] = y - origin[1];
        vertices[at + 2] = z - origin[2];
      });
    });
  });
  return vertices;
}

/** The layers' materials and then the regions', each region painted over what came before. */
function assignMaterials({ layers, mesh }: Model, grid: MeshGrid): Pick<Mesh, 'materials' | 'materialOf'> {
  const [nx, ny, nz] = gridSize(grid);
  const regions = mesh?.regions ?? [];
  const materialOf = new Uint32Array(nx * ny * nz);
  let top = nz;
  grid.layerElements.forEach((count, layer) => {
    materialOf.fill(layer, (top - count) * nx * ny, top * nx * ny);
    top -= count;
  });
  regions.forEach(({ x, y, z }, region) => {
    for (let k = z[0] - 1; k < z[1]; k++) {
      for (let j = y[0] - 1; j < y[1]; j++) {
        const row = nx * (j + ny * k);
        materialOf.fill(layers.length + region, row + x[0] - 1, row + x[1]);
      }
    }
  });
  return { materials: [...layers, ...regions].map(({ vp, vs, rho }): Material => ({ vp, vs, rho })), materialOf };
}

/** Which outer faces absorb. */
export function absorbingSides({ boundaries }: Model): { sides: boolean; bottom: boolean; top: boolean } {
  return {
    sides: boundaries?.sides !== 'free',
    bottom: boundaries?.bottom !== 'free',
    top: boundaries?.top === 'stacey',
  };
}

/** The mesh of a grid, with elements running along x, then y, then upwards. */
export function buildMesh(model: Model, grid: MeshGrid): Mesh {
  const [nx, ny, nz] = gridSize(grid);
  const origin: Vec3 = [grid.x[0], grid.y[0], 0];
  const { sides, bottom, top } = absorbingSides(model);
  const absorbs = (sides ? 0b001111 : 0) | (bottom ? 0b010000 : 0) | (top ? 0b100000 : 0);
  const outerFaces = (index: number, count: number): number => Number(index === 0) | (Number(index === count - 1) << 1);
  const corners = new Uint32Array(8 * nx * ny * nz);
  const absorbingFaces = new Uint8Array(nx * ny * nz);
  for (let k = 0, element = 0; k < nz; k++) {
    for (let j = 0; j < ny; j++) {
      for (let i = 0; i < nx; i++, element++) {
        for (let corner = 0; corner < 8; corner++) {
          const row = j + ((corner >> 1) & 1) + (ny + 1) * (k + (corner >> 2));
          corners[8 * element + corner] = i + (corner & 1) + (nx + 1) * row;
        }
        absorbingFaces[element] = absorbs & (outerFaces(i, nx) | (outerFaces(j, ny) << 2) | (outerFaces(k, nz) << 4));
      }
    }
  }
  return {
    origin,
    vertices: placeVertices(model, grid, origin),
    corners,
    ...assignMaterials(model, grid),
    absorbingFaces,
  };
}

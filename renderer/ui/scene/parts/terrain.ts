import { BufferGeometry, DataTexture, FloatType, Mesh, RedFormat, type Texture } from 'three';
import type { Drawing } from '../drawing.ts';
import type { Ground, Medium, Relief } from '../ground.ts';
import { memo } from '../memo.ts';
import { seesThrough } from '../settings.ts';
import fragmentShader from '../shaders/terrain.frag.glsl?raw';
import vertexShader from '../shaders/terrain.vert.glsl?raw';
import { replaceTexture } from '../uniforms.ts';
import { roundDown } from '../units.ts';
import { makeLines, meshOpacity, ORDER, reshape, sceneMaterial, setOpacity, type Part, type Uniforms } from './part.ts';

const LEAST_CONTOURS = 6;

export function terrain(shared: Uniforms): Part[] {
  const own = { surfaceMedia: null, opacity: 1, contours: [0, 0] };
  const surface = new Mesh(new BufferGeometry(), sceneMaterial(vertexShader, fragmentShader, shared, own));
  const { material } = surface;
  const edges = makeLines(shared, 'shell');

  const build = memo((ground: Ground): number => {
    const { positions, slopes, triangles } = triangulate(ground.relief);
    reshape(surface, positions, { slope: [slopes, 2] }).setIndex(triangles);
    material.uniforms.contours.value = contoursOf(ground);
    return reshape(edges, ground.surfaceEdges()).attributes.position.count;
  });

  const colour = memo((ground: Ground, property: keyof Medium) =>
    replaceTexture(material.uniforms.surfaceMedia, mediaTexture(ground, property)),
  );

  const update = (drawing: Drawing): void => {
    const { world, settings } = drawing.picture;
    const edgeEnds = build(world.ground);
    if (drawing.paint.property) colour(world.ground, drawing.paint.property);
    const opacity = seesThrough(settings.mode) ? settings.groundOpacity : 1;
    material.uniforms.opacity.value = opacity;
    material.depthWrite = !seesThrough(settings.mode);
    surface.visible = opacity > 0;
    const [x, y] = drawing.lens.extent;
    setOpacity(edges, opacity * meshOpacity(drawing, x * y, edgeEnds / 4), drawing);
    // Drawn first when solid, so that it hides the lines behind it; otherwise over all that lies beneath.
    surface.renderOrder = material.depthWrite ? 0 : ORDER.terrain;
  };
  material.transparent = true;
  return [{ objects: [surface, edges], update }];
}

function triangulate({ size: [nx, ny], heights }: Relief): Record<'positions' | 'slopes' | 'triangles', number[]> {
  const [positions, slopes, triangles]: number[][] = [[], [], []];
  for (let j = 0; j < ny; j++) {
    for (let i = 0; i < nx; i++) {
      const node = i + nx * j;
      const [west, east] = [Math.max(i - 1, 0), Math.min(i + 1, nx - 1)];
      const [south, north] = [Math.max(j - 1, 0), Math.min(j + 1, ny - 1)];
      positions.push(i / (nx - 1), j / (ny - 1), heights[node]);
      slopes.push(
        ((heights[east + nx * j] - heights[west + nx * j]) * (nx - 1)) / (east - west),
        ((heights[i + nx * north] - heights[i + nx * south]) * (ny - 1)) / (north - south),
      );
      if (i > 0 && j > 0) triangles.push(node - nx - 1, node - nx, node, node - nx - 1, node, node - 1);
    }
  }
  return { positions, slopes, triangles };
}

/** One texel for each of the ground's columns. */
function mediaTexture(ground: Ground, property: keyof Medium): Texture {
  const [nx, ny] = ground.columns;
  const texels = new Float32Array(nx * ny);
  for (let j = 0; j < ny; j++) {
    for (let i = 0; i < nx; i++) texels[i + nx * j] = ground.mediumAtSurface((i + 0.5) / nx, (j + 0.5) / ny)[property];
  }
  const texture = new DataTexture(texels, nx, ny, RedFormat, FloatType);
  texture.needsUpdate = true;
  return texture;
}

/** Contours lie midway between round heights, which keeps them off the level plain around a hill. */
function contoursOf({ box, relief }: Ground): [number, number] {
  const range = (1 - relief.lowest) * box.size[2];
  if (range <= 0) return [0, 0.5];
  const interval = roundDown(range / LEAST_CONTOURS);
  return [box.size[2] / interval, (box.min[2] / interval + 0.5) % 1];
}

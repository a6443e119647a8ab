import {
  BufferGeometry,
  DoubleSide,
  Float32BufferAttribute,
  LineSegments,
  ShaderMaterial,
  type IUniform,
  type Mesh,
  type Object3D,
  type Points,
} from 'three';
import { channelsOf } from '../colour-maps.ts';
import type { Drawing } from '../drawing.ts';
import { QUANTITIES } from '../quantities.ts';
import cutShader from '../shaders/cut.glsl?raw';
import lineFragmentShader from '../shaders/line.frag.glsl?raw';
import lineVertexShader from '../shaders/line.vert.glsl?raw';
import paintShader from '../shaders/paint.glsl?raw';
import viewShader from '../shaders/view.glsl?raw';

export type Uniforms = Record<string, IUniform>;

/** One kind of thing in the 3-D view. The stage frees the geometries, materials and textures of its objects. */
export interface Part {
  readonly objects: readonly Object3D[];
  /** Called before each draw. Use `memo` for anything that is costly to build. */
  update(drawing: Drawing): void;
}

/** The order in which see-through things are drawn, after all that is opaque. */
export const ORDER = { insideLines: 1, volume: 2, terrain: 3, lines: 4, markers: 5 };

/** A material whose shaders may use all of `view.glsl`, and whose fragment shader `cut.glsl` and `paint.glsl`. */
export function sceneMaterial(vertex: string, fragment: string, shared: Uniforms, own: object): ShaderMaterial {
  const uniforms = Object.entries(own).map(([name, value]: [string, unknown]) => [name, { value }] as const);
  return new ShaderMaterial({
    vertexShader: viewShader + vertex,
    fragmentShader: viewShader + cutShader + paintShader + fragment,
    uniforms: { ...shared, ...Object.fromEntries(uniforms) },
    side: DoubleSide,
    forceSinglePass: true,
  });
}

export type Lines = LineSegments<BufferGeometry, ShaderMaterial>;

/** Lines on the shell of the block or on a slice are cut away with it; free ones never are. */
export function makeLines(shared: Uniforms, on: 'shell' | 'slice' | 'free'): Lines {
  const own = { opacity: 1, lift: 0, ownColour: [0, 0, 0, 0], onSlice: on === 'slice', isCuttable: on !== 'free' };
  const material = sceneMaterial(lineVertexShader, lineFragmentShader, shared, own);
  material.setValues({ transparent: true, depthWrite: false });
  const lines = new LineSegments(new BufferGeometry(), material);
  lines.renderOrder = ORDER.lines;
  return lines;
}

export function setOpacity(lines: Lines, opacity: number, { pixelRatio, lens }: Drawing): void {
  // Lines are one pixel of the canvas wide, so on a fine canvas they are thin, and on a coarse one thick.
  lines.material.uniforms.opacity.value = Math.min(opacity * pixelRatio, 1);
  lines.material.uniforms.lift.value = lens.unitsPerPixel / pixelRatio;
  lines.visible = opacity > 0;
}

/** Without a colour of their own, lines are drawn in the shared ink. */
export function setColour(lines: Lines, colour: string | undefined): void {
  lines.material.uniforms.ownColour.value = colour ? [...channelsOf(colour), 1] : [0, 0, 0, 0];
}

/** Element edges fade as they crowd, so that a fine mesh does not blacken the picture. */
export function meshOpacity({ picture, lens }: Drawing, area: number, elements: number): number {
  const { settings, world } = picture;
  if (!settings.mesh[QUANTITIES[settings.quantity].group] || !world.ground.isSolverMesh) return 0;
  const pixels = Math.sqrt(area / elements) / lens.unitsPerPixel;
  return Math.min(0.24, 0.022 * pixels);
}

/** Gives an object new vertices, and frees its old ones. Each attribute is its numbers and how many a vertex has. */
export function reshape(
  object: Mesh | LineSegments | Points,
  positions: ArrayLike<number>,
  attributes: Record<string, [ArrayLike<number>, number]> = {},
): BufferGeometry {
  const geometry = new BufferGeometry().setAttribute('position', new Float32BufferAttribute(positions, 3));
  for (const [name, [values, size]] of Object.entries(attributes)) {
    geometry.setAttribute(name, new Float32BufferAttribute(values, size));
  }
  object.geometry.dispose();
  object.geometry = geometry;
  return geometry;
}

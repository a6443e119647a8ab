import { BufferGeometry, Group, Mesh } from 'three';
import { alongAxes, AXES, type Axis } from '../box.ts';
import type { Drawing } from '../drawing.ts';
import type { Ground, Medium } from '../ground.ts';
import { memo } from '../memo.ts';
import { basisOf } from '../orbit.ts';
import { slicePlaces } from '../picture.ts';
import { cutGround } from '../section.ts';
import { seesThrough } from '../settings.ts';
import fragmentShader from '../shaders/section.frag.glsl?raw';
import vertexShader from '../shaders/section.vert.glsl?raw';
import {
  makeLines,
  meshOpacity,
  ORDER,
  reshape,
  sceneMaterial,
  setColour,
  setOpacity,
  type Part,
  type Uniforms,
} from './part.ts';

/** Just enough to tell the three directions apart. A plane seen squarely has none, and so the colour bar's colours. */
const SHADE = [0.17, 0.07, 0];

type Look = 'hidden' | 'outline' | 'solid';

/** A plane through the mesh, element by element. */
function section(
  shared: Uniforms,
  axis: Axis,
  on: 'shell' | 'slice',
  place: (drawing: Drawing) => [number, Look],
): Part {
  const own = { planeNormal: alongAxes((along) => Number(along === axis)), onSlice: on === 'slice', brightness: 1 };
  const faces = new Mesh(new BufferGeometry(), sceneMaterial(vertexShader, fragmentShader, shared, own));
  const [edges, borders] = [makeLines(shared, on), makeLines(shared, on)];
  const group = new Group().add(faces, edges, borders);
  edges.renderOrder = borders.renderOrder = ORDER.insideLines;

  const cut = memo((ground: Ground, at: number, property: keyof Medium | undefined): number => {
    const { triangles, media, elementCount, ...lines } = cutGround(ground, axis, at, property ? undefined : 1);
    const values = Float32Array.from({ length: 3 * media.length }, (_, vertex) =>
      property ? media[Math.floor(vertex / 3)][property] : 0,
    );
    reshape(faces, triangles, { medium: [values, 1] });
    reshape(edges, lines.edges);
    reshape(borders, lines.borders);
    return elementCount;
  });

  return {
    objects: [group],
    update(drawing: Drawing): void {
      const [at, look] = place(drawing);
      group.visible = look !== 'hidden';
      if (!group.visible) return;
      const elements = cut(drawing.picture.world.ground, at, drawing.paint.property);
      const [x, y, z] = drawing.lens.extent;
      faces.visible = look === 'solid';
      const squareness = basisOf(drawing.picture.orbit).back[axis] ** 16;
      faces.material.uniforms.brightness.value = 1 - SHADE[axis] * (1 - squareness);
      setOpacity(edges, faces.visible ? meshOpacity(drawing, [y * z, x * z, x * y][axis], elements) : 0, drawing);
      setColour(borders, faces.visible ? undefined : drawing.palette.text);
      setOpacity(borders, faces.visible && !drawing.paint.surface ? 0.45 : 0.22, drawing);
    },
  };
}

export function slices(shared: Uniforms): Part[] {
  return AXES.map((axis) =>
    section(shared, axis, 'slice', ({ picture }) => {
      const { slicesShown, mode } = picture.settings;
      return [slicePlaces(picture)[axis], slicesShown[mode][axis] ? 'solid' : 'hidden'];
    }),
  );
}

/** The four sides of the block. In the see-through modes only their outlines and interfaces are left. */
export function walls(shared: Uniforms): Part[] {
  return ([0, 1] as const).flatMap((axis) =>
    [0, 1].map((at) =>
      section(shared, axis, 'shell', ({ picture, lens }) => {
        const { mode } = picture.settings;
        if (seesThrough(mode)) return [at, 'outline'];
        const facesCamera = lens.sideOf([at, at, at])[axis] === 2 * at - 1;
        return [at, facesCamera ? 'solid' : 'hidden'];
      }),
    ),
  );
}

import { BufferGeometry, Mesh } from 'three';
import type { Drawing } from '../drawing.ts';
import { memo } from '../memo.ts';
import fragmentShader from '../shaders/sea.frag.glsl?raw';
import vertexShader from '../shaders/line.vert.glsl?raw';
import { ORDER, reshape, sceneMaterial, type Part, type Uniforms } from './part.ts';

/** The water's surface, as a veil through which its floor shows. The land hides the rest of it. */
export function sea(shared: Uniforms): Part[] {
  const veil = new Mesh(
    new BufferGeometry(),
    sceneMaterial(vertexShader, fragmentShader, shared, { lift: 0, opacity: 0 }),
  );
  veil.material.setValues({ transparent: true, depthWrite: false });
  veil.renderOrder = ORDER.terrain;
  const place = memo((z: number) => reshape(veil, [0, 0, z, 1, 0, z, 0, 1, z, 1, 1, z]).setIndex([0, 1, 3, 0, 3, 2]));

  const update = ({ picture: { world }, paint }: Drawing): void => {
    veil.visible = world.seaLevel !== undefined;
    place(world.seaLevel ?? 0);
    // Over waves it must not falsify their colours.
    veil.material.uniforms.opacity.value = paint.property === 'part' ? 0.5 : 0.1;
  };
  return [{ objects: [veil], update }];
}

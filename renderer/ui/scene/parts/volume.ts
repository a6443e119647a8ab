import { BackSide, BoxGeometry, Mesh } from 'three';
import type { Drawing } from '../drawing.ts';
import type { Relief } from '../ground.ts';
import { memo } from '../memo.ts';
import vertexShader from '../shaders/volume.vert.glsl?raw';
import fragmentShader from '../shaders/volume.frag.glsl?raw';
import { replaceTexture, scalarTexture } from '../uniforms.ts';
import { ORDER, sceneMaterial, type Part, type Uniforms } from './part.ts';

export function volume(shared: Uniforms): Part[] {
  const own = { eye: [0, 0, 1, 0], groundHeights: null, lowestGround: 1, density: 1 };
  const material = sceneMaterial(vertexShader, fragmentShader, shared, own);
  material.setValues({ side: BackSide, transparent: true, depthTest: false, depthWrite: false });
  const box = new Mesh(new BoxGeometry().translate(0.5, 0.5, 0.5), material);
  box.renderOrder = ORDER.volume;

  const clipAt = memo(({ heights, size, lowest }: Relief, seaLevel: number): void => {
    replaceTexture(
      material.uniforms.groundHeights,
      scalarTexture(
        heights.map((z) => Math.max(z, seaLevel)),
        size,
      ),
    );
    material.uniforms.lowestGround.value = Math.max(lowest, seaLevel);
  });

  const update = ({ picture, paint, lens }: Drawing): void => {
    box.visible = picture.settings.mode === 'volume' && paint.volume !== undefined;
    if (!box.visible) return;
    clipAt(picture.world.ground.relief, picture.world.seaLevel ?? 0);
    material.uniforms.eye.value = lens.eye;
    material.uniforms.density.value = picture.settings.volumeDensity;
  };
  return [{ objects: [box], update }];
}

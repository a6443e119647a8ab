import { Data3DTexture, DataTexture, FloatType, LinearFilter, Matrix4, RedFormat, Texture, type IUniform } from 'three';
import type { Vec3 } from '../../../core/model/vector.ts';
import type { MapGrid, VolumeGrid } from '../../../core/solver/views.ts';
import { alongAxes, toFraction, type Box } from './box.ts';
import { channelsOf, RESTING_GROUND, type ColourMap } from './colour-maps.ts';
import type { Drawing } from './drawing.ts';
import { memo } from './memo.ts';
import { slicePlaces } from './picture.ts';

const COLOUR_STEPS = 1024;
const DARK_INK = '#10151c';

/** Single numbers, interpolated. They are 16-bit on the GPU, because WebGL2 need not filter 32-bit floats. */
export function scalarTexture(values: Float32Array, [width, height, depth]: readonly number[]): Texture {
  const texture = depth ? new Data3DTexture(values, width, height, depth) : new DataTexture(values, width, height);
  texture.format = RedFormat;
  texture.type = FloatType;
  texture.internalFormat = 'R16F';
  texture.minFilter = texture.magFilter = LinearFilter;
  texture.needsUpdate = true;
  return texture;
}

/** Puts a texture in a uniform, and frees the one that was there. */
export function replaceTexture(uniform: IUniform<unknown>, texture: Texture): void {
  if (uniform.value instanceof Texture) uniform.value.dispose();
  uniform.value = texture;
}

function colourTexture(map: ColourMap): Texture {
  const texels = Array.from({ length: COLOUR_STEPS }, (_, step) => [
    ...channelsOf(map((step + 0.5) / COLOUR_STEPS)),
    1,
  ]);
  const bytes = Uint8Array.from(texels.flat(), (channel) => Math.round(255 * channel));
  const texture = new DataTexture(bytes, COLOUR_STEPS, 1);
  texture.needsUpdate = true;
  return texture;
}

/** The map from fractions of the box to texture coordinates. A grid's edges lie on the centres of its outer texels. */
export function textureMapping(box: Box, grid: MapGrid | VolumeGrid): { scale: Vec3; offset: Vec3 } {
  const ranges = [grid.x, grid.y, 'z' in grid ? grid.z : [0, 1]];
  const sizes = [...grid.size, 2];
  const scale = alongAxes((axis) => ((1 - 1 / sizes[axis]) * box.size[axis]) / (ranges[axis][1] - ranges[axis][0]));
  const offset = alongAxes((axis) => 0.5 / sizes[axis] - scale[axis] * toFraction(box, axis, ranges[axis][0]));
  return { scale, offset };
}

/** The uniforms of `view.glsl` and `paint.glsl`, which every part's material shares. */
export class SharedUniforms {
  readonly all: Record<string, IUniform> = {};
  private readonly textures: Record<'colourMap' | 'surfaceField' | 'volumeField', IUniform<Texture | null>> = {
    colourMap: { value: null },
    surfaceField: { value: null },
    volumeField: { value: null },
  };
  private readonly showColours = memo((map: ColourMap) => replaceTexture(this.textures.colourMap, colourTexture(map)));
  private readonly showField = {
    surface: memo((values: Float32Array, size: readonly number[]) =>
      replaceTexture(this.textures.surfaceField, scalarTexture(values, size)),
    ),
    volume: memo((values: Float32Array, size: readonly number[]) =>
      replaceTexture(this.textures.volumeField, scalarTexture(values, size)),
    ),
  };

  constructor() {
    Object.assign(this.all, this.textures);
    const numbers = ['isSigned', 'power', 'showsMedium', 'mediumOffset', 'surfaceGain', 'volumeGain', 'isDraft'];
    const vectors = ['extent', 'sliceAt', 'sliceShown', 'cutSide', 'ink', 'restingGround'];
    const mappings = ['surfaceScale', 'surfaceOffset', 'volumeScale', 'volumeOffset'];
    for (const name of [...numbers, 'mediumScale', 'surfaceShown', 'volumeShown']) this.all[name] = { value: 0 };
    for (const name of [...vectors, ...mappings]) this.all[name] = { value: [0, 0, 0] };
    this.all.toClip = { value: new Matrix4() };
  }

  update({ picture, paint, lens, palette, draft }: Drawing): void {
    const { settings, world, theme } = picture;
    const { scale } = paint;
    const sliceAt = slicePlaces(picture);
    const sliceShown = settings.slicesShown[settings.mode].map(Number);
    // The corner that is cut away faces the camera. Seen squarely, the cut goes right across and shows a whole section.
    const facing = lens.sideOf(sliceAt);
    this.set({
      toClip: lens.toClip,
      extent: lens.extent,
      sliceAt,
      sliceShown,
      cutSide: alongAxes((axis) => (settings.mode === 'cutaway' ? facing[axis] * sliceShown[axis] : 0)),
      // The model's own colours are bright in both themes, and take dark lines.
      ink: channelsOf(paint.property === undefined ? palette.text : DARK_INK),
      restingGround: channelsOf(RESTING_GROUND[theme]),
      isDraft: draft,
      isSigned: scale.signed,
      power: scale.power,
      showsMedium: paint.property !== undefined,
      mediumScale: 1 / (scale.high - scale.low),
      mediumOffset: -scale.low / (scale.high - scale.low),
    });
    this.showColours(scale.map);
    for (const name of ['surface', 'volume'] as const) {
      const shown = paint[name];
      this.set({ [`${name}Gain`]: shown ? shown.field.peak / scale.high : 0, [`${name}Shown`]: shown !== undefined });
      if (!shown) continue;
      const mapping = textureMapping(world.ground.box, shown.grid);
      this.set({ [`${name}Scale`]: mapping.scale, [`${name}Offset`]: mapping.offset });
      this.showField[name](shown.field.values, shown.grid.size);
    }
  }

  private set(values: Record<string, unknown>): void {
    for (const [name, value] of Object.entries(values)) this.all[name].value = value;
  }

  dispose(): void {
    for (const uniform of Object.values(this.textures)) uniform.value?.dispose();
  }
}

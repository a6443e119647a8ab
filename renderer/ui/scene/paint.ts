import type { Frame, MapGrid, PackedField, VolumeGrid } from '../../../core/solver/views.ts';
import { DIVERGING, layerColour, MATERIAL, SEQUENTIAL, type ColourMap } from './colour-maps.ts';
import { normalise, strongLevel, unpack, type ScalarField } from './field.ts';
import { memo } from './memo.ts';
import type { Picture } from './picture.ts';
import { QUANTITIES, type Channel, type ModelQuantity, type PeakQuantity, type WaveQuantity } from './quantities.ts';
import { formatQuantity, formatTime } from './units.ts';
import type { World } from './world.ts';

/** How values in SI units become colours. A signed scale runs from `-high` to `high`. */
export interface ColourScale {
  readonly map: ColourMap;
  readonly low: number;
  readonly high: number;
  readonly signed: boolean;
  /** 1 for a linear scale, ½ for a square root. */
  readonly power: number;
}

/** What colours the ground in one picture, and what the picture says about it. */
export interface Paint {
  readonly scale: ColourScale;
  /** Present when the model itself is shown. */
  readonly property?: ModelQuantity['property'];
  readonly surface?: { readonly field: ScalarField; readonly grid: MapGrid };
  readonly volume?: { readonly field: ScalarField; readonly grid: VolumeGrid };
  readonly legend: 'bar' | 'layers' | 'none';
  /** True if some values lie past the end of the scale. */
  readonly clipped: boolean;
  readonly subtitle: string;
}

/** The shares of the moving points that may lie past the top of an automatic scale. */
const CLIPPED_SHARE = { surface: 0.01, volume: 0.01, peaks: 0.005 };
/** The surface alone is not magnified past this share of the level below it, or noise would show before the waves. */
const SURFACE_FLOOR = 0.25;
/** Nor is any frame, past this share of the reference frame's level. */
const QUIET_FLOOR = 0.1;

/** The place from 0 to 1 along the colour bar; `paint.glsl` does the same. */
export function placeOnScale({ low, high, signed, power }: ColourScale, value: number): number {
  if (signed) return 0.5 + 0.5 * Math.sign(value) * Math.min(Math.abs(value) / high, 1) ** power;
  return Math.min(Math.max((value - low) / (high - low), 0), 1) ** power;
}

interface Levelled {
  readonly field: ScalarField;
  readonly level: number;
}

function levelled(packed: PackedField, channels: readonly Channel[], share: number): Levelled {
  const field = unpack(packed, channels);
  return { field, level: strongLevel(field, share) };
}

function readFrame(frame: Frame, channels: readonly Channel[]): { surface: Levelled; volume: Levelled } {
  return {
    surface: levelled(frame.surface, channels, CLIPPED_SHARE.surface),
    volume: levelled(frame.volume, channels, CLIPPED_SHARE.volume),
  };
}

/** Works out the Paint of a picture, keeping the unpacked fields for as long as the frame and quantity stay. */
export class Painter {
  private readonly readShown = memo(readFrame);
  private readonly readReference = memo(readFrame);
  private readonly readPeaks = memo((map: Float32Array): Levelled => {
    const field = normalise(map.slice());
    return { field, level: strongLevel(field, CLIPPED_SHARE.peaks) };
  });

  paint(picture: Picture): Paint {
    const quantity = QUANTITIES[picture.settings.quantity];
    if (quantity.group === 'Model') return paintModel(picture, quantity);
    return quantity.group === 'Wavefield' ? this.paintWaves(picture, quantity) : this.paintPeaks(picture, quantity);
  }

  private paintWaves(picture: Picture, quantity: WaveQuantity): Paint {
    const { layout, frame, reference } = picture.run;
    if (!layout || !frame) return unpainted(picture);
    const { surface, volume } = this.readShown(frame, quantity.channels);
    const levelOf = (fields: { surface: Levelled; volume: Levelled }): number =>
      picture.settings.mode === 'surface'
        ? Math.max(fields.surface.level, SURFACE_FLOOR * fields.volume.level)
        : fields.volume.level;
    const floor = reference ? QUIET_FLOOR * levelOf(this.readReference(reference, quantity.channels)) : 0;
    const scale = motionScale(picture, quantity.signed, Math.max(levelOf({ surface, volume }), floor));
    return {
      scale,
      surface: { field: surface.field, grid: layout.surface },
      volume: { field: volume.field, grid: layout.volume },
      legend: 'bar',
      clipped: Math.max(surface.field.peak, volume.field.peak) > scale.high,
      subtitle: `t = ${formatTime(frame.time, layout.interval)}`,
    };
  }

  private paintPeaks(picture: Picture, quantity: PeakQuantity): Paint {
    const { peaks } = picture.run;
    if (!peaks) return unpainted(picture);
    const { field, level } = this.readPeaks(peaks[quantity.map]);
    const scale = motionScale(picture, false, level);
    const largest = formatQuantity(field.peak, quantity.unit);
    return {
      scale,
      surface: { field, grid: peaks.grid },
      legend: 'bar',
      clipped: field.peak > scale.high,
      subtitle: `Low-passed at ${Number(peaks.band.toPrecision(3))} Hz · largest ${largest}`,
    };
  }
}

function motionScale({ settings, theme }: Picture, signed: boolean, level: number): ColourScale {
  const high = settings.fixedLimits[QUANTITIES[settings.quantity].unit] ?? (level || 1) / settings.gain;
  const map = (signed ? DIVERGING : SEQUENTIAL)[theme];
  return { map, low: signed ? -high : 0, high, signed, power: settings.squareRoot ? 0.5 : 1 };
}

function unpainted(picture: Picture): Paint {
  return { scale: motionScale(picture, false, 1), legend: 'none', clipped: false, subtitle: '' };
}

const WATER = '#7db4e0';

export function partColour({ layerNames, seaLevel }: World, theme: Picture['theme'], part: number): string {
  return seaLevel !== undefined && part === layerNames.length - 1 ? WATER : layerColour(theme, part);
}

function paintModel({ world, theme }: Picture, { property }: ModelQuantity): Paint {
  const common = { property, clipped: false, subtitle: world.meshSummary };
  const linear = { signed: false, power: 1 };
  if (property === QUANTITIES.layers.property) {
    const count = world.layerNames.length;
    const map: ColourMap = (place) => partColour(world, theme, Math.min(Math.floor(place * count), count - 1));
    return { ...common, legend: 'layers', scale: { ...linear, map, low: -0.5, high: count - 0.5 } };
  }
  const values = world.media().map((medium) => medium[property]);
  const low = values.reduce((a, b) => Math.min(a, b));
  const high = values.reduce((a, b) => Math.max(a, b));
  const spread = low === high ? 0.1 * high || 1 : 0;
  return {
    ...common,
    legend: 'bar',
    scale: { ...linear, map: MATERIAL, low: Math.max(low - spread, 0), high: high + spread },
  };
}

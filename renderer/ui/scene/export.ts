import { geoTiffOf } from '../../../core/exports/geotiff-map.ts';
import type { Model } from '../../../core/model/schema.ts';
import type { Frame, PeakMaps } from '../../../core/solver/views.ts';
import type { Size } from './lens.ts';
import { drawOverlay } from './overlay/index.ts';
import type { Picture } from './picture.ts';
import { type PeakQuantity, QUANTITIES } from './quantities.ts';
import { Stage } from './stage.ts';

export interface SavedFile {
  readonly name: string;
  readonly bytes: Uint8Array;
}

export interface FilmOptions {
  readonly frameCount: number;
  /** Pixels from top to bottom; films are 16 by 9. */
  readonly lines: number;
  readonly signal: AbortSignal;
  load(index: number): Promise<Frame | undefined>;
  onprogress(framesDone: number): void;
}

/** A PNG is the view at twice its size, or more if that would be narrower than this. */
const LEAST_PNG_WIDTH = 2000;
/** Films of every resolution are laid out at this size, where their text can be read across a room. */
const FILM_LAYOUT: Size = { width: 960, height: 540 };

/** Draws whole pictures, overlay included, away from the screen. */
class Easel {
  readonly canvas = document.createElement('canvas');
  private readonly stage = new Stage(document.createElement('canvas'));
  private readonly size: Size;
  private readonly pixelRatio: number;

  constructor(size: Size, pixelRatio: number) {
    this.size = size;
    this.pixelRatio = pixelRatio;
    this.canvas.width = Math.round(size.width * pixelRatio);
    this.canvas.height = Math.round(size.height * pixelRatio);
  }

  draw(picture: Picture): void {
    const drawing = this.stage.draw(picture, this.size, this.pixelRatio, false);
    const context = this.canvas.getContext('2d', { alpha: false, willReadFrequently: true });
    context?.drawImage(this.stage.canvas, 0, 0, this.canvas.width, this.canvas.height);
    if (!context || this.stage.isLost) throw new Error('The graphics driver stopped. Try again.');
    drawOverlay(context, drawing, this.pixelRatio);
  }

  dispose(): void {
    this.stage.dispose();
  }
}

/** A name that is safe on every system, whatever the model is called. */
export function fileName(modelName: string, quantity: string, extension: string): string {
  const words = modelName.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['model'];
  return `${[...words.join('-')].slice(0, 60).join('')}-${quantity}${extension}`;
}

export async function makePng(picture: Picture, size: Size): Promise<SavedFile> {
  const easel = new Easel(size, Math.max(2, LEAST_PNG_WIDTH / size.width));
  try {
    easel.draw(picture);
    const blob = await new Promise<Blob | null>((resolve) => easel.canvas.toBlob(resolve, 'image/png'));
    if (!blob) throw new Error('The picture is too large. Make the window smaller and try again.');
    const bytes = new Uint8Array(await blob.arrayBuffer());
    return { name: fileName(picture.world.name, picture.settings.quantity, '.png'), bytes };
  } finally {
    easel.dispose();
  }
}

/** The peak map on show, in SI units. */
export async function makeGeoTiff(model: Model, { world, settings }: Picture, peaks: PeakMaps): Promise<SavedFile> {
  const { map } = QUANTITIES[settings.quantity] as PeakQuantity;
  const { bytes } = await geoTiffOf(`peak-${map}`, model, peaks.grid, peaks[map]);
  return { name: fileName(world.name, `peak-${map}`, '.tif'), bytes };
}

/** Every frame of the run as the view stands: H.264 in MP4 where the system can encode it, else WebM. */
export async function makeFilm(picture: Picture, options: FilmOptions): Promise<SavedFile> {
  const media = await import('mediabunny');
  const pixelRatio = options.lines / FILM_LAYOUT.height;
  const size = { width: Math.round(FILM_LAYOUT.width * pixelRatio), height: options.lines };
  const codec = await media.getFirstEncodableVideoCodec(['avc', 'vp9', 'vp8'], size);
  if (!codec) throw new Error('This system has no video encoder.');

  const format = codec === 'avc' ? new media.Mp4OutputFormat({ fastStart: 'in-memory' }) : new media.WebMOutputFormat();
  const output = new media.Output({ format, target: new media.BufferTarget() });
  const easel = new Easel(FILM_LAYOUT, pixelRatio);
  try {
    const frameRate = picture.settings.framesPerSecond;
    const track = new media.CanvasSource(easel.canvas, { codec, bitrate: media.QUALITY_VERY_HIGH });
    output.addVideoTrack(track, { frameRate });
    await output.start();
    for (let index = 0; index < options.frameCount; index++) {
      const frame = await options.load(index);
      options.signal.throwIfAborted();
      if (!frame) throw new Error(`Frame ${index + 1} is missing. Run the model again to remake the frames.`);
      easel.draw({ ...picture, run: { ...picture.run, frame } });
      await track.add(index / frameRate, 1 / frameRate);
      options.onprogress(index + 1);
      // Cached frames come without a pause, in which the page could show progress or hear Cancel.
      await new Promise((resolve) => setTimeout(resolve));
    }
    await output.finalize();
    options.signal.throwIfAborted();
    const name = fileName(picture.world.name, picture.settings.quantity, format.fileExtension);
    return { name, bytes: new Uint8Array(output.target.buffer ?? []) };
  } finally {
    if (output.state === 'started') await output.cancel();
    easel.dispose();
  }
}

import type { Lens } from './lens.ts';
import type { Paint } from './paint.ts';
import type { Palette } from './palette.ts';
import type { Picture } from './picture.ts';

/** A picture worked out for one canvas: what the parts and the overlay draw from. */
export interface Drawing {
  readonly picture: Picture;
  readonly paint: Paint;
  readonly lens: Lens;
  readonly palette: Palette;
  /** Pixels of the WebGL canvas to one CSS pixel. */
  readonly pixelRatio: number;
  /** True when speed matters more than finish. */
  readonly draft: boolean;
}

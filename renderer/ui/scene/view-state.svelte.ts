import type { Model } from '../../../core/model/schema.ts';
import type { FrameLayout } from '../../../core/solver/views.ts';
import { CAMERA_PRESETS, type Orbit } from './orbit.ts';
import { QUANTITIES } from './quantities.ts';
import { defaultSettings, type Settings } from './settings.ts';

/** The user's choices. They outlive the component, so that leaving the tab and coming back changes nothing. */
export class ViewState {
  settings: Settings;
  orbit: Orbit = $state.raw(CAMERA_PRESETS[0].orbit);
  private domain?: string;
  private layout?: FrameLayout;

  constructor(compact: boolean) {
    this.settings = $state(defaultSettings(compact));
  }

  /** Slices, zoom and exaggeration were chosen for one domain, and mean little in another. */
  meetModel({ domain }: Model): void {
    const key = JSON.stringify(domain);
    if (key === this.domain) return;
    this.domain = key;
    Object.assign(this.settings, { sliceAt: undefined, exaggeration: 1, fixedLimits: {} });
    this.orbit = { ...this.orbit, zoom: 1, target: [0, 0, 0] };
  }

  /** A run that is new to the view brings its waves up. */
  meetRun(layout: FrameLayout): void {
    if (layout !== this.layout && QUANTITIES[this.settings.quantity].group === 'Model') this.settings.quantity = 'up';
    this.layout = layout;
  }
}

export const VIEW_STATES = { full: new ViewState(false), compact: new ViewState(true) };

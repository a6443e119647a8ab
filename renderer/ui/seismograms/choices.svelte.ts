import type { Quantity } from '../../../core/model/schema.ts';
import type { FilterSpec } from '../../../core/signal/filter.ts';
import type { Frame } from '../../../core/seismograms/channels.ts';
import { DEFAULT_DISPLAY, NO_FILTER, type Display } from '../../../core/seismograms/settings.ts';

class Choices {
  /** Undefined until the user picks one; a run is then shown as it was recorded. */
  quantity = $state<Quantity>();
  frame = $state<Frame>('geographic');
  source = $state(0);
  filter = $state.raw<FilterSpec>(NO_FILTER);
  display = $state<Display>({ ...DEFAULT_DISPLAY });
}

/** What the user has set. It outlives the component, so a visit to another tab or run loses nothing. */
export const choices = new Choices();

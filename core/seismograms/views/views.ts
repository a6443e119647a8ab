import type { ViewName } from '../settings.ts';
import { gatherView } from './gather.ts';
import { responseView } from './response.ts';
import { sectionView } from './section.ts';
import { spectraView } from './spectra.ts';
import { tracesView } from './traces.ts';
import type { View } from './view.ts';

export const VIEWS: Readonly<Record<ViewName, View>> = {
  traces: tracesView,
  section: sectionView,
  gather: gatherView,
  spectra: spectraView,
  response: responseView,
};

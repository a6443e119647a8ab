/** The interface's screens, as the View menu names them. renderer/ui/shell/screens.ts must draw each. */
export const SCREEN_ITEMS = {
  model: 'Model',
  results: 'Results',
  runs: 'Runs',
  lab: 'Precision Lab',
} as const;

export type Screen = keyof typeof SCREEN_ITEMS;

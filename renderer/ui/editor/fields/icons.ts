/** SVG paths on a square of 16. */
export const OUTLINES = {
  add: 'M8 3v10M3 8h10',
  subtract: 'M3 8h10',
  remove: 'M3 4.5h10M6.5 4.5v-2h3v2M4.5 4.5l.6 9h5.8l.6-9',
  duplicate: 'M5.5 5.5h8v8h-8zM2.5 10.5v-8h8',
  up: 'M8 13V3M4 7l4-4 4 4',
  down: 'M8 3v10M4 9l4 4 4-4',
  undo: 'M6 3 3 6l3 3M3 6h6.5a3.5 3.5 0 0 1 0 7H7',
  redo: 'm10 3 3 3-3 3M13 6H6.5a3.5 3.5 0 0 0 0 7H9',
  fit: 'M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10',
  pointer: 'm4 2.5 8.5 6-4 .8-2.3 3.7z',
  source: 'm8 2 1.6 4.2 4.4.2-3.5 2.8 1.2 4.3L8 11l-3.7 2.5 1.2-4.3L2 6.4l4.4-.2z',
  station: 'M2.5 4h11L8 13z',
  line: 'm4.5 11.5 7-7M2 11.5h2.5V14H2zM11.5 2H14v2.5h-2.5z',
  grid: 'M2.5 2.5h11v11h-11zM8 2.5v11M2.5 8h11',
  borehole: 'M3 3h10M8 3v11M6 7h4M6 10.5h4',
  error: 'M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2zM6 6l4 4M10 6l-4 4',
  warning: 'M8 2.5 14 13H2zM8 6.5v3M8 11.2v.1',
  good: 'm3 8.5 3.2 3.2L13 5',
};
export type IconName = keyof typeof OUTLINES;

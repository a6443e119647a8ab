import type { Figure, Zoom } from '../../exports/figure/figure.ts';
import type { Size } from '../../exports/figure/layout.ts';
import type { Range } from '../../exports/figure/range.ts';
import type { Display } from '../settings.ts';
import type { Study } from '../study.ts';
import type { Work } from '../work.ts';

/** Everything that decides what is on view. */
export interface ViewRequest {
  readonly study: Study;
  readonly display: Readonly<Display>;
  readonly station: number;
  readonly zoom: Zoom;
  readonly size: Size;
}

/** Numbers on view, at their full sampling. The first column is the horizontal axis; others may be shorter than it. */
export interface Table {
  /** Tells a view's tables apart in file names. */
  readonly suffix: string;
  readonly columns: readonly Column[];
}

export interface Column {
  /** With its unit. */
  readonly heading: string;
  /** The row of the first value. */
  readonly offset?: number;
  /** Computed on demand, so that a large export holds one table at a time. */
  values(): ArrayLike<number | string>;
}

export interface View {
  readonly label: string;
  /** Views with the same horizontal axis share their zoom, and those in time carry the cursor. */
  readonly axis: 'time' | 'frequency' | 'period';
  /** Whether it shows one channel of many stations, rather than every channel of one. */
  readonly stacked: boolean;
  figure(request: ViewRequest): Work<Figure>;
  tables(request: ViewRequest): Work<Table[]>;
  /** The vertical range that brings the selected station into view, if the zoom has left it out. */
  reveal?(request: ViewRequest): Range | undefined;
}

/** Microseconds since 1970 began in UTC, which a double holds exactly from the year 1685 to 2255. */
export type Instant = number;

const STAMP = /^(\d{4})-(\d\d)-(\d\d)(?:[T ](\d\d):(\d\d)(?::(\d\d(?:\.\d+)?))?)?\s*(?:Z|UTC|([+-])(\d\d):?(\d\d))?$/i;

/** Undefined if the calendar has no such time. A leap second counts as the first of the next minute. */
export function instantOf([year, month, day, hour, minute, second]: readonly number[]): Instant | undefined {
  const date = new Date(Date.UTC(year, month - 1, day, hour, minute));
  const read = [
    date.getUTCFullYear(),
    date.getUTCMonth() + 1,
    date.getUTCDate(),
    date.getUTCHours(),
    date.getUTCMinutes(),
  ];
  const exists = read.join() === [year, month, day, hour, minute].join() && second >= 0 && second < 61;
  return exists && year >= 1700 && year <= 2200 ? 1000 * date.getTime() + Math.round(1e6 * second) : undefined;
}

/** Reads ISO 8601. A time that names no zone is in UTC. */
export function parseInstant(text: string): Instant | undefined {
  const parts: (string | undefined)[] | null = STAMP.exec(text.trim());
  const local = parts ? instantOf(parts.slice(1, 7).map((part) => Number(part ?? 0))) : undefined;
  if (!parts?.[7] || local === undefined) return local;
  return local - Number(`${parts[7]}1`) * (60 * Number(parts[8]) + Number(parts[9])) * 60e6;
}

export interface Calendar {
  readonly year: number;
  /** 1 on the first of January. */
  readonly day: number;
  readonly hour: number;
  readonly minute: number;
  readonly second: number;
  readonly microsecond: number;
}

export function calendarOf(instant: Instant): Calendar {
  const date = new Date(1000 * Math.floor(instant / 1e6));
  const year = date.getUTCFullYear();
  return {
    year,
    day: Math.floor((date.getTime() - Date.UTC(year, 0, 1)) / 86_400_000) + 1,
    hour: date.getUTCHours(),
    minute: date.getUTCMinutes(),
    second: date.getUTCSeconds(),
    microsecond: instant - 1000 * date.getTime(),
  };
}

export function instantText(instant: Instant): string {
  const whole = new Date(1000 * Math.floor(instant / 1e6)).toISOString().slice(0, 19);
  const fraction = `.${String(calendarOf(instant).microsecond).padStart(6, '0')}`.replace(/\.?0*$/, '');
  return `${whole}${fraction}Z`;
}

/** The instant of a time on the model's clock. A model without an origin time starts in 1970. */
export function instantAt({ originTime }: { readonly originTime?: string }, seconds: number): Instant {
  return (parseInstant(originTime ?? '') ?? 0) + Math.round(1e6 * seconds);
}

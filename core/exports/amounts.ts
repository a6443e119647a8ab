export function formatCount(count: number): string {
  return count.toLocaleString('en-US');
}

export function formatFigure(value: number): string {
  return String(Number(value.toPrecision(3)));
}

export function formatBytes(bytes: number): string {
  const units = ['B', 'kB', 'MB', 'GB', 'TB'];
  const power = Math.min(units.length - 1, Math.floor(Math.log10(Math.max(1, Number(bytes.toPrecision(3)))) / 3));
  return `${formatFigure(bytes / 1000 ** power)} ${units[power]}`;
}

export function formatSeconds(seconds: number): string {
  if (seconds < 1) return `${formatFigure(seconds * 1000)} ms`;
  if (seconds < 100) return `${formatFigure(seconds)} s`;
  const whole = Math.round(seconds);
  if (whole < 3600) return `${Math.floor(whole / 60)} min ${whole % 60} s`;
  const minutes = Math.round(seconds / 60);
  return `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** A number to a few significant figures, with an exponent only where plain digits would be hard to read. */
export function figures(value: number, digits: number = 3): string {
  const size = Math.abs(value);
  const plain = size === 0 || (size >= 1e-3 && size < 1e6);
  const text = plain ? String(Number(value.toPrecision(digits))) : value.toExponential(digits - 1);
  return text
    .replace(/\.?0+e/, 'e')
    .replace('e+', 'e')
    .replaceAll('-', '−');
}

export function percent(fraction: number): string {
  return `${figures(100 * fraction)} %`;
}

export function length(metres: number): string {
  return metres >= 1000 ? `${figures(metres / 1000, 4)} km` : `${figures(Number(metres.toFixed(3)), 4)} m`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function stationCode({ network, name }: { network: string; name: string }): string {
  return network === '' ? name : `${network}.${name}`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

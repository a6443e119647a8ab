import type { Quantity } from '../../model/schema.ts';
import { type Complex, over, phasor, times } from '../../model/complex.ts';
import type { Transfer } from '../../signal/instrument.ts';
import type { XmlElement } from '../seismic/xml.ts';

/** From the ground, in SI units of `quantity`, to the numbers of a recording. */
export interface Response {
  readonly quantity: Quantity;
  readonly gain: number;
  /** What multiplies the gain at each frequency. Absent if nothing does. */
  readonly shape?: Transfer;
}

const PREFIXES: Readonly<Record<string, number>> = { '': 1, c: 1e2, m: 1e3, u: 1e6, n: 1e9, h: 1e-2, k: 1e-3 };
const BAR = 1e5;

/** The response of samples that are already in some unit of the ground's motion or pressure. */
export function responseOfUnit(unit: string): Response | undefined {
  const plain = unit
    .toLowerCase()
    .replace(/sec/g, 's')
    .replace(/[\s*^()]/g, '');
  // SEED's units are in capitals, in which MPA may be mega or milli.
  const pressure = /^([hku]?|m(?=b))(pa(?:scals?)?|bars?)$/.exec(plain);
  if (pressure) return { quantity: 'pressure', gain: PREFIXES[pressure[1]] / (pressure[2].startsWith('b') ? BAR : 1) };
  const parts: (string | undefined)[] | null = /^([cmun]?)m(\/s(2|\/s)?)?$/.exec(plain);
  return parts
    ? { quantity: parts[3] ? 'acceleration' : parts[2] ? 'velocity' : 'displacement', gain: PREFIXES[parts[1] ?? ''] }
    : undefined;
}

function polynomial(coefficients: readonly number[], [x, y]: Complex): Complex {
  let [real, imaginary] = [0, 0];
  for (let n = coefficients.length - 1; n >= 0; n--) {
    const next = real * x - imaginary * y + coefficients[n];
    imaginary = real * y + imaginary * x;
    real = next;
  }
  return [real, imaginary];
}

/** The variable of a stage's transfer function: s for an analogue one, and z for a digital one. */
function variableOf(kind: string | undefined, rate: number): Transfer {
  if (/digital/i.test(kind ?? 'digital')) return (frequency) => phasor((2 * Math.PI * frequency) / rate);
  return (frequency) => [0, /hertz/i.test(kind ?? '') ? frequency : 2 * Math.PI * frequency];
}

function polesAndZeros(element: XmlElement, rate: number): Transfer | undefined {
  const [zeros, poles] = ['Zero', 'Pole'].map((name) =>
    element.all(name).map((root): Complex => [root.number('Real') ?? 0, root.number('Imaginary') ?? 0]),
  );
  if (zeros.length + poles.length === 0) return undefined;
  const variable = variableOf(element.text('PzTransferFunctionType') ?? 'radians', rate);
  const factor = element.number('NormalizationFactor') || 1;
  const product = (roots: readonly Complex[], [x, y]: Complex, first: number): Complex =>
    roots.reduce<Complex>((value, root) => times(value, [x - root[0], y - root[1]]), [first, 0]);
  return (frequency) => over(product(zeros, variable(frequency), factor), product(poles, variable(frequency), 1));
}

/** The logger has taken a filter's delay off its times: all of it if the filter is symmetric, and else what it says. */
function coefficients(stage: XmlElement, rate: number): Transfer | undefined {
  const numbers = (path: string): number[] => stage.all(path).map((element) => element.number() ?? 0);
  const [given, below] = [
    [...numbers('Coefficients/Numerator'), ...numbers('FIR/NumeratorCoefficient')],
    numbers('Coefficients/Denominator'),
  ];
  const symmetry = stage.text('FIR/Symmetry')?.toUpperCase();
  const above = [
    ...given,
    ...(symmetry === 'EVEN' ? given : symmetry === 'ODD' ? given.slice(0, -1) : []).toReversed(),
  ];
  if (above.length <= 1 && below.length <= 1) return undefined;
  const kind = stage.text('Coefficients/CfTransferFunctionType') ?? 'digital';
  const variable = variableOf(kind, -rate);
  if (below.length > 0)
    return (frequency) => over(polynomial(above, variable(frequency)), polynomial(below, variable(frequency)));
  const isSymmetric = above.every((value, n) => value === above[above.length - 1 - n]);
  const delay = isSymmetric ? (above.length - 1) / 2 / rate : (stage.number('Decimation/Correction') ?? 0);
  return (frequency) => times(polynomial(above, variable(frequency)), phasor(2 * Math.PI * frequency * delay));
}

/** The sample rate into each stage. One that states none takes what the last gave out. */
function ratesOf(stages: readonly XmlElement[]): number[] {
  let given = NaN;
  return stages.map((stage) => {
    const rate = stage.number('Decimation/InputSampleRate') ?? given;
    given = rate / (stage.number('Decimation/Factor') ?? 1);
    return rate;
  });
}

/**
 * A stage's shape, scaled to 1 at the frequency of its gain. As in evalresp, the file's own factor stands only if it is
 * for that frequency, and that is `reference`, the one of the whole channel's sensitivity.
 */
function shapeOf(stage: XmlElement, rate: number, reference: number | undefined): Transfer | undefined {
  const [at, roots] = [stage.number('StageGain/Frequency') ?? 0, stage.first('PolesZeros')];
  const shape = roots ? polesAndZeros(roots, rate) : coefficients(stage, rate);
  const isNormalised = roots?.number('NormalizationFactor') && roots.number('NormalizationFrequency') === at;
  if (!shape || (isNormalised && at === (reference ?? at))) return shape;
  const size = Math.hypot(...shape(at));
  return size > 0 && size < Infinity ? (frequency) => over(shape(frequency), [size, 0]) : shape;
}

/** Of a StationXML channel. Undefined if it has none, or none that leads from the ground's motion or pressure by poles, zeros and filters. */
export function readResponse(element: XmlElement | undefined): Response | undefined {
  if (!element || element.first('Stage/ResponseList') || element.first('Stage/Polynomial')) return undefined;
  const stages = element.all('Stage');
  const unit = responseOfUnit(
    element.text('Stage/PolesZeros/InputUnits/Name') ?? element.text('InstrumentSensitivity/InputUnits/Name') ?? '',
  );
  const whole =
    stages.length > 0
      ? stages.reduce((product, stage) => product * (stage.number('StageGain/Value') ?? NaN), 1)
      : (element.number('InstrumentSensitivity/Value') ?? NaN);
  const [rates, reference] = [ratesOf(stages), element.number('InstrumentSensitivity/Frequency')];
  const shapes = stages.flatMap((stage, n) => shapeOf(stage, rates[n], reference) ?? []);
  const shape: Transfer = (frequency) =>
    shapes.reduce<Complex>((product, stage) => times(product, stage(frequency)), [1, 0]);
  if (!unit || !whole || !Number.isFinite(whole * Math.hypot(...shape(0.0123)))) return undefined;
  return { quantity: unit.quantity, gain: unit.gain * whole, ...(shapes.length > 0 && { shape }) };
}

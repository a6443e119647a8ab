import { z } from 'zod';
import { missingValue } from './rules/common.ts';
import { InputError, type FieldPath, type Problem } from './input-error.ts';
import { LIMITS } from './limits.ts';
import { modelSchema, type Model } from './schema.ts';
import { listOf, quote } from './wording.ts';

type Issue = z.core.$ZodIssue;

const FORMAT_VERSION = 1;

/** Words that people use for a key, which no likeness of spelling would find. */
const SYNONYMS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    density: 'rho',
    q: 'qs',
    lat: 'latitude',
    lon: 'longitude',
    lng: 'longitude',
    vsmin: 'minimumVs',
    anisotropy: 'thomsen',
    lens: 'ellipsoid',
    ocean: 'sea',
    water: 'sea',
    tomography: 'volumes',
    stations: 'receivers',
    topography: 'terrain',
    elevation: 'z',
    mw: 'magnitude',
    m0: 'moment',
    dt: 'step',
    fmax: 'frequency',
    f0: 'frequency',
    type: 'shape',
    wavelet: 'pulse',
    position: 'at',
    location: 'at',
    version: 'lobatto',
  }),
);

/** Insertions, deletions, changes and swaps of neighbours. */
function editDistance(a: string, b: string): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    rows.push([i]);
    for (let j = 1; j <= b.length; j++) {
      const swapped = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      const changed = swapped ? rows[i - 2][j - 2] + 1 : rows[i - 1][j - 1] + Number(a[i - 1] !== b[j - 1]);
      rows[i].push(Math.min(changed, rows[i - 1][j] + 1, rows[i][j - 1] + 1));
    }
  }
  return rows[a.length][b.length];
}

export function likeliest(typed: string, choices: readonly string[]): string | undefined {
  const word = typed.slice(0, 40).toLowerCase();
  const synonym = SYNONYMS.get(word);
  if (synonym && choices.includes(synonym)) return synonym;
  const distances = choices.map((choice) => editDistance(word, choice.toLowerCase()));
  const least = Math.min(...distances);
  const alone = distances.indexOf(least) === distances.lastIndexOf(least);
  if (alone && least <= Math.min(Math.ceil(word.length / 3), word.length - 1)) return choices[distances.indexOf(least)];
  return choices.find((choice) => word.length > 2 && choice.toLowerCase().startsWith(word));
}

function describeValue(value: unknown): string {
  if (typeof value === 'string') return quote(value);
  if (Array.isArray(value)) return 'a list';
  return typeof value === 'object' && value ? 'a set of keys' : String(value);
}

const COMMA_REMEDY = 'Write numbers with a decimal point and no commas, as in 2.5 or 2500.';

function unknownKey(field: FieldPath, key: string, known: readonly string[]): Problem {
  const at = (message: string, remedy: string): Problem => ({ field: [...field, key], message, remedy });
  // Within braces a comma ends the value, and what follows it is taken for a key.
  if (/^\d/.test(key)) return at(`A comma splits a number before ${quote(key)}.`, COMMA_REMEDY);
  if (/[:=]/.test(key)) return at(`${quote(key)} is read as one word.`, 'Put a colon and a space after the key.');
  const guess = likeliest(key, known);
  return at(
    `Unknown key ${quote(key)}.`,
    guess ? `Did you mean ${guess}?` : `The keys here are ${listOf(known, 'and')}.`,
  );
}

function wrongChoice(field: FieldPath, value: unknown, choices: readonly string[]): Problem {
  const guess = typeof value === 'string' ? likeliest(value, choices) : undefined;
  return {
    field,
    message:
      value === undefined ? `${String(field.at(-1))} is missing.` : `${describeValue(value)} is not a choice here.`,
    remedy: guess ? `Did you mean ${guess}?` : `Write ${listOf(choices, 'or')}.`,
  };
}

function wrongType(field: FieldPath, value: unknown, expected: string): Problem {
  if (value === undefined) return missingValue(field);
  const comma = typeof value === 'string' && /\d,\d/.test(value);
  const [wanted, remedy] = {
    number: [
      'a number',
      comma ? COMMA_REMEDY : 'Write a plain number in SI units, as in 2500 or 1.0e18, with no unit.',
    ],
    int: ['a whole number', 'Round it.'],
    boolean: ['true or false', 'Write one of those two words.'],
    string: ['text', 'Put it in quotes.'],
    array: ['a list', 'Write the items in brackets, as in [a, b], or each on its own line after a dash.'],
    tuple: ['a pair', 'Write two numbers in brackets, as in [0, 1000].'],
  }[expected] ?? ['a set of keys', 'Write it as { key: value, key: value }, or with each key on its own line.'];
  return { field, message: `Expected ${wanted}, but found ${describeValue(value)}.`, remedy };
}

function outOfRange(field: FieldPath, issue: z.core.$ZodIssueTooSmall | z.core.$ZodIssueTooBig): Problem {
  const { input, origin, inclusive } = issue;
  const bound = issue.code === 'too_small' ? issue.minimum : issue.maximum;
  if (origin === 'string') return { field, message: 'The text is empty.', remedy: 'Fill it in.' };
  if (Array.isArray(input)) {
    const message = `The list has ${input.length} ${input.length === 1 ? 'item' : 'items'}.`;
    return {
      field,
      message,
      remedy: issue.code === 'too_small' ? `Give at least ${bound}.` : `Give ${bound}. ${COMMA_REMEDY}`,
    };
  }
  const relation = issue.code === 'too_small' ? (inclusive ? 'of at least' : 'above') : 'of at most';
  return { field, message: `${describeValue(input)} is out of range.`, remedy: `Give a value ${relation} ${bound}.` };
}

/** Of the forms that a union allows, the one that the input comes nearest to. */
function nearestForm(forms: readonly (readonly Issue[])[]): readonly Issue[] {
  const cost = (issue: Issue): number => {
    if (issue.path.length > 0) return 1e-6;
    if (issue.code !== 'unrecognized_keys') return issue.code === 'invalid_type' ? 1e6 : 1;
    return issue.keys.reduce((sum, key) => sum + (likeliest(key, issue.message.split(' ')) ? 50 : 100), 0);
  };
  const costs = forms.map((issues) => issues.reduce((sum, issue) => sum + cost(issue), 0));
  return forms[costs.indexOf(Math.min(...costs))];
}

function problemsOf(issues: readonly Issue[], parent: FieldPath): Problem[] {
  return issues.slice(0, 2 * LIMITS.problems).flatMap((issue): Problem[] => {
    const field = [...parent, ...issue.path.filter((key) => typeof key !== 'symbol')];
    switch (issue.code) {
      case 'unrecognized_keys':
        return issue.keys.slice(0, LIMITS.problems).map((key) => unknownKey(field, key, issue.message.split(' ')));
      case 'invalid_type':
        return [wrongType(field, issue.input, issue.expected)];
      case 'invalid_value':
        return [wrongChoice(field, issue.input, issue.values.map(String))];
      case 'too_small':
      case 'too_big':
        return [outOfRange(field, issue)];
      case 'invalid_union':
        if (issue.errors.length > 0) return problemsOf(nearestForm(issue.errors), field);
        return [
          wrongChoice(
            field,
            keyOf(issue.input, issue.discriminator),
            'options' in issue ? (issue.options ?? []).map(String) : [],
          ),
        ];
      default:
        return [{ field, message: `${issue.message}.`, remedy: 'Correct the value.' }];
    }
  });
}

function keyOf(input: unknown, key: string | undefined): unknown {
  return typeof input === 'object' && input && key ? Reflect.get(input, key) : undefined;
}

/** A misspelt key is also a missing one. Only the spelling is worth reporting. */
function withoutEchoes(problems: readonly Problem[]): Problem[] {
  const parentOf = (field: FieldPath = []): string => field.slice(0, -1).join();
  return problems.filter(
    ({ field = [], message }) =>
      !message.endsWith(' is missing.') ||
      !problems.some(
        (other) => parentOf(other.field) === parentOf(field) && other.remedy === `Did you mean ${field.at(-1)}?`,
      ),
  );
}

/** Checks keys, types and ranges, and fills in defaults. Files are not read and fields are not compared. */
export function parseShape(input: unknown): Model {
  const version = keyOf(input, 'lobatto');
  if (typeof version === 'number' && version > FORMAT_VERSION) {
    const message = `The model is in format ${version}, and this Lobatto reads format ${FORMAT_VERSION}.`;
    throw new InputError({ field: ['lobatto'], message, remedy: 'Update Lobatto.' });
  }
  return parsePart(modelSchema, input, []);
}

/** Likewise for the part of a model at `field`. */
export function parsePart<Part>(schema: z.ZodType<Part>, input: unknown, field: FieldPath): Part {
  const result = schema.safeParse(input, {
    reportInput: true,
    // Only here is the schema that refused a key in hand, so its own keys travel on as the message.
    error: ({ code, inst }) =>
      code === 'unrecognized_keys' && inst instanceof z.ZodObject
        ? Object.keys(inst.shape)
            .filter((key) => key !== 'data')
            .join(' ')
        : undefined,
  });
  if (result.success) return result.data;
  throw new InputError(withoutEchoes(problemsOf(result.error.issues, field)).slice(0, LIMITS.problems));
}

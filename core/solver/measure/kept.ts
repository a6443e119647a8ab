import type { z } from 'zod';
import { VERSION } from '../../version.ts';
import type { Backend } from '../backend-types.ts';

/** Where a host keeps what has been measured on its devices. It may lose anything. */
export interface MeasurementStore {
  read(key: string): Promise<unknown>;
  write(key: string, value: object): Promise<void>;
}

/** One thing measured on a GPU, which holds for its adapter, its driver and this version. */
export class KeptMeasurement<Value extends object> {
  readonly #store: MeasurementStore | undefined;
  readonly #key: string;
  readonly #schema: z.ZodType<Value>;

  constructor({ identity }: Backend, store: MeasurementStore | undefined, subject: string, schema: z.ZodType<Value>) {
    // A CPU's speed depends too much on what else it is doing.
    this.#store = identity === undefined ? undefined : store;
    this.#key = `${identity}; Lobatto ${VERSION}; ${subject}`;
    this.#schema = schema;
  }

  async read(): Promise<Value | undefined> {
    return this.#schema.safeParse(await this.#store?.read(this.#key)).data;
  }

  async write(value: Value): Promise<Value> {
    await this.#store?.write(this.#key, value);
    return value;
  }
}

import { valueOf } from '../../core/model/error-data.ts';
import type { Bridge, Client, Role } from '../../main/app/ipc/table.ts';

/** This page's calls to the main process, as functions that throw what their handlers threw. */
export function connect<R extends Role>(): Client<R> {
  const { calls, events } = (window as unknown as { bridge: Bridge }).bridge;
  const client: Record<string, unknown> = {
    on: (name: string, listener: (payload: unknown) => void) => events[name](listener),
  };
  for (const [name, call] of Object.entries(calls)) client[name] = async (input: unknown) => valueOf(await call(input));
  return client as Client<R>;
}

import { valueOf, type Outcome } from '../../core/model/error-data.ts';
import type { Bridge, Client, Role } from '../../main/app/ipc/table.ts';

/** Makes a call whose outcome comes as a message to the page. */
async function posted(call: Bridge['postTracePage'], input: unknown): Promise<Outcome<unknown>> {
  const ticket = crypto.randomUUID();
  const { promise, resolve } = Promise.withResolvers<Outcome<unknown>>();
  const listen = ({ source, data }: MessageEvent<{ ticket?: string; outcome: Outcome<unknown> }>): void => {
    if (source === window && data.ticket === ticket) resolve(data.outcome);
  };
  window.addEventListener('message', listen);
  try {
    await call(input, ticket);
    return await promise;
  } finally {
    window.removeEventListener('message', listen);
  }
}

/** This page's calls to the main process, as functions that throw what their handlers threw. */
export function connect<R extends Role>(): Client<R> {
  const { calls, events, postTracePage } = (window as unknown as { bridge: Bridge }).bridge;
  const client: Record<string, unknown> = {
    on: (name: string, listener: (payload: unknown) => void) => events[name](listener),
  };
  for (const [name, call] of Object.entries(calls)) client[name] = async (input: unknown) => valueOf(await call(input));
  if ('tracePage' in calls) client.tracePage = async (input: unknown) => valueOf(await posted(postTracePage, input));
  return client as Client<R>;
}

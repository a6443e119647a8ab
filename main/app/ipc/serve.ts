import type { IpcMainEvent, IpcMainInvokeEvent, WebContents } from 'electron';
import { z } from 'zod';
import { outcomeOf } from '../../../core/model/error-data.ts';
import { pageOf } from '../windows.ts';
import { channelOf, TABLE, type Events, type Handlers, type Role } from './table.ts';

/** Answers one window's calls. The handlers hang on that window, so no other can reach them. */
export function serve<R extends Role>(contents: WebContents, role: R, handlers: Handlers<R>): void {
  for (const [name, [schema]] of Object.entries<readonly z.ZodType[]>(TABLE[role].calls)) {
    const handler = handlers[name as keyof Handlers<R>] as (input: unknown) => unknown;
    contents.ipc.handle(channelOf(role, name), (event, input) =>
      outcomeOf(() => {
        if (!isFromPage(event, role)) throw new Error(`The call ${name} did not come from the app's own page.`);
        const parsed = schema.safeParse(input);
        if (!parsed.success) throw new TypeError(`The call ${name} is malformed. ${z.prettifyError(parsed.error)}`);
        return handler(parsed.data);
      }),
    );
  }
}

export function isFromPage({ sender, senderFrame }: IpcMainEvent | IpcMainInvokeEvent, role: Role): boolean {
  return senderFrame === sender.mainFrame && senderFrame.url === pageOf(role);
}

export function send<R extends Role, Name extends keyof Events<R> & string>(
  contents: WebContents,
  role: R,
  name: Name,
  payload: Events<R>[Name],
): void {
  if (!contents.isDestroyed() && !contents.isCrashed()) contents.send(channelOf(role, name), payload);
}

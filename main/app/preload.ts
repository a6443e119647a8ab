import { contextBridge, ipcRenderer, webUtils } from 'electron';
import type { Outcome } from '../../core/model/error-data.ts';
import type { TracePage } from '../store/results.ts';
import { channelOf, DROP_CHANNEL, PORT_CHANNEL, TABLE, type Bridge, type Role } from './ipc/table.ts';

/** The bridge would copy the samples twice more. A message to the page hands them over as they are. */
async function postTracePage(input: unknown, ticket: string): Promise<void> {
  const outcome = (await ipcRenderer.invoke(channelOf('ui', 'tracePage'), input)) as Outcome<TracePage>;
  const arrays = 'value' in outcome ? outcome.value.chunks.flatMap(({ data }) => Object.values(data)) : [];
  window.postMessage({ ticket, outcome }, location.origin, [...new Set(arrays.map(({ buffer }) => buffer))]);
}

function exposeBridge(role: Role): void {
  const forEachName = <Value>(names: object, make: (channel: string) => Value): Record<string, Value> =>
    Object.fromEntries(Object.keys(names).map((name) => [name, make(channelOf(role, name))]));
  const bridge: Bridge = {
    calls: forEachName(TABLE[role].calls, (channel) => (input) => ipcRenderer.invoke(channel, input)),
    postTracePage,
    events: forEachName(TABLE[role].events, (channel) => (listener) => {
      ipcRenderer.on(channel, (_, payload) => listener(payload));
    }),
  };
  contextBridge.exposeInMainWorld('bridge', bridge);
}

// A window holds a blank page until its own has loaded, and that one gets no bridge.
if (Object.hasOwn(TABLE, location.host)) exposeBridge(location.host as Role);

// A port cannot cross the context bridge, but it can be posted to the page.
ipcRenderer.on(PORT_CHANNEL, ({ ports }) => window.postMessage(PORT_CHANNEL, location.origin, ports));

// The path of a dropped file goes from here to the main process. The page neither sees it nor can make one up.
window.addEventListener('drop', (event) => {
  const files = [...(event.dataTransfer?.files ?? [])];
  if (!event.isTrusted || event.defaultPrevented || files.length === 0) return;
  event.preventDefault();
  ipcRenderer.send(DROP_CHANNEL, files.map((file) => webUtils.getPathForFile(file)).filter(Boolean));
});

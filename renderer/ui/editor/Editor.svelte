<script lang="ts">
  import { tick, type Snippet } from 'svelte';
  import type { ModelDocument } from '../../../core/formats/model-file.ts';
  import type { FieldPath } from '../../../core/model/input-error.ts';
  import type { Model } from '../../../core/model/schema.ts';
  import type { DeviceProfile } from '../../../core/solver/run-types.ts';
  import { checkSweep } from '../sweep/check.ts';
  import IconButton from './fields/IconButton.svelte';
  import Tabs from './fields/Tabs.svelte';
  import { keyOf, type Finding } from './findings.ts';
  import { MapController } from './map/map-controller.svelte.ts';
  import MapView from './map/MapView.svelte';
  import { PANELS } from './panels/panels.ts';
  import Preview from './Preview.svelte';
  import ProblemList from './ProblemList.svelte';
  import { Session, setSession, type PickedFile } from './session.svelte.ts';
  import YamlView from './YamlView.svelte';

  /** From this height the map and the 3-D view both fit, and are shown together at first. */
  const TALL_WINDOW = 900;
  const VIEWS = ['Map', '3-D', 'Map and 3-D', 'YAML'] as const;

  interface Props {
    document: ModelDocument;
    onchange: (document: ModelDocument) => void;
    device: DeviceProfile | undefined;
    theme: 'light' | 'dark';
    onpickfile: () => Promise<PickedFile | undefined>;
    preview: Snippet<[Model]>;
  }
  let { document, onchange, device, theme, onpickfile, preview }: Props = $props();

  const session = new Session({
    document: () => document,
    device: () => device,
    theme: () => theme,
    change: (changed) => onchange(changed),
    pickFile: () => onpickfile(),
  });
  setSession(session);
  const map = new MapController(session);
  let view = $state<(typeof VIEWS)[number]>(innerHeight >= TALL_WINDOW ? 'Map and 3-D' : 'Map');
  let form: HTMLElement;
  let yaml = $state<YamlView>();

  const panel = $derived(PANELS.find(({ topics }) => topics.includes(session.topic)) ?? PANELS[0]);
  const tabs = $derived(
    PANELS.map(({ label, topics }) => ({
      label,
      severity: session.findings.find(({ field }) => topics.includes(String(field?.[0])))?.severity,
    })),
  );

  $effect.pre(() => session.follow());
  $effect(() => {
    const { model, plan } = session.analysis;
    return plan && model?.sweep && checkSweep({ document, device }, (check) => (session.sweep = check));
  });

  export function undo(): void {
    yaml?.flush();
    session.undo();
  }

  export function redo(): void {
    yaml?.flush();
    session.redo();
  }

  async function focusField(field: FieldPath): Promise<boolean> {
    const [topic, index] = [String(field[0]), field[1]];
    if (!session.editable || !PANELS.some(({ topics }) => topics.includes(topic))) return false;
    if (typeof index === 'number' && topic !== 'volumes') session.select(topic, index);
    else session.topic = topic;
    await tick();
    const key = CSS.escape(keyOf(field));
    const control = form.querySelector<HTMLElement>(`[data-field="${key}"], [data-field^="${key}."]`);
    control?.focus();
    control?.scrollIntoView({ block: 'center' });
    if (control instanceof HTMLInputElement) control.select();
    return control !== null;
  }

  /** What has no control, such as a misspelt key, is shown in the text. */
  async function reveal(finding: Finding): Promise<void> {
    if (view !== 'YAML' && (await focusField(finding.field ?? []))) return;
    view = 'YAML';
    await tick();
    yaml?.reveal(finding);
  }

  function onkeydown(event: KeyboardEvent): void {
    const key = event.key.toLowerCase();
    const ownHistory = event.target instanceof Element && event.target.closest('dialog, [type=search]');
    if (!(event.ctrlKey || event.metaKey) || event.altKey || ownHistory || (key !== 'z' && key !== 'y')) return;
    event.preventDefault();
    if (key === 'y' || event.shiftKey) redo();
    else undo();
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_element_interactions (shortcuts, from whichever control has the focus) -->
<section class="editor" aria-label="Model editor" {onkeydown}>
  <div class="side">
    <header>
      <Tabs
        label="Parts of the model"
        {tabs}
        selected={PANELS.indexOf(panel)}
        onselect={(index) => (session.topic = PANELS[index].topics[0])}
      />
      <IconButton icon="undo" label="Undo" disabled={!session.canUndo} onclick={undo} />
      <IconButton icon="redo" label="Redo" disabled={!session.canRedo} onclick={redo} />
    </header>
    <div class="form" role="tabpanel" aria-label={panel.label} bind:this={form}>
      {#if !session.editable}
        <p role="status">
          The form is paused until the YAML can be read.
          {#if session.findings.length}<button onclick={() => reveal(session.findings[0])}>Go to the line</button>{/if}
        </p>
      {/if}
      <fieldset disabled={!session.editable}><panel.Form /></fieldset>
    </div>
  </div>
  <div class="side views">
    <header>
      <Tabs
        label="Views of the model"
        tabs={VIEWS.map((label) => ({ label }))}
        selected={VIEWS.indexOf(view)}
        onselect={(index) => (view = VIEWS[index])}
      />
    </header>
    <div class="view" role="tabpanel" aria-label={view}>
      {#if view.includes('Map')}<MapView {map} />{/if}
      {#if view.includes('3-D')}<Preview {preview} />{/if}
      {#if view === 'YAML'}<YamlView bind:this={yaml} />{/if}
    </div>
    <ProblemList findings={session.findings} onreveal={reveal} />
  </div>
</section>

<style>
  .editor {
    display: grid;
    grid-template: minmax(0, 1fr) / clamp(590px, 42%, 720px) minmax(0, 1fr);
    width: 100%;
    height: 100%;
    background: var(--panel);
  }
  .side {
    display: grid;
    grid-template: 34px minmax(0, 1fr) / minmax(0, 1fr);
  }
  .views {
    border-left: 1px solid var(--border);
  }
  header {
    display: flex;
    align-items: center;
    padding: 0 6px 0 2px;
    border-bottom: 1px solid var(--border);
  }
  .form {
    overflow: hidden auto;
    scrollbar-width: thin;
  }
  fieldset {
    min-width: 0;
    margin: 0;
    padding: 0;
    border: 0;
  }
  fieldset :global(::placeholder) {
    color: var(--text-muted);
    opacity: 0.85;
  }
  fieldset:disabled :global(:disabled) {
    opacity: 1;
  }
  p {
    position: sticky;
    z-index: 1;
    top: 0;
    display: flex;
    align-items: center;
    justify-content: space-between;
    margin: 0;
    padding: 5px 12px;
    background: color-mix(in srgb, var(--danger) 14%, var(--panel));
  }
  .view {
    display: grid;
    grid-auto-rows: minmax(0, 1fr);
    grid-template-columns: minmax(0, 1fr);
  }
  .view > :global(* + *) {
    border-top: 1px solid var(--border);
  }
</style>

<script lang="ts">
  import type { Command } from '../../main/app/ipc/messages.ts';
  import SettingsDialog from './dialogs/SettingsDialog.svelte';
  import DropZone from './shell/DropZone.svelte';
  import Notices from './shell/Notices.svelte';
  import ProjectScreen from './shell/ProjectScreen.svelte';
  import StatusBar from './shell/StatusBar.svelte';
  import StartScreen from './start/StartScreen.svelte';
  import { app } from './state/app.svelte.ts';
  import { rememberLayout } from './state/layout.svelte.ts';

  let screen = $state<ProjectScreen>();

  app.oncommand = (command: Command): void => {
    const isHistory = command === 'undo' || command === 'redo';
    const focused = document.activeElement;
    // The editor's fields share the model's history; any other field has its own.
    if (isHistory && focused instanceof HTMLInputElement && !focused.closest('[data-editor]')) {
      document.execCommand(command);
    } else if (command === 'showSettings') {
      app.dialog = 'settings';
    } else if (!app.dialog) {
      screen?.perform(command);
    }
  };

  // Before any canvas redraws, since canvases read their colours from the page.
  $effect.pre(() => {
    document.documentElement.dataset.theme = app.theme;
  });
  $effect(rememberLayout);
</script>

<svelte:head>
  <title>{app.workbench ? `${app.workbench.project.name} – Lobatto` : 'Lobatto'}</title>
</svelte:head>

<div class="window">
  {#if app.workbench}
    {#key app.workbench}
      <ProjectScreen workbench={app.workbench} bind:this={screen} />
    {/key}
  {:else}
    <StartScreen />
  {/if}
  <StatusBar />
</div>
{#if app.dialog === 'settings'}<SettingsDialog />{/if}
<Notices />
<DropZone />

<style>
  .window {
    position: fixed;
    inset: 0;
    display: grid;
    grid-template: minmax(0, 1fr) auto / minmax(0, 1fr);
  }
</style>

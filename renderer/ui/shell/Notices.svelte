<script lang="ts">
  import { describeProblem } from '../../../core/model/input-error.ts';
  import Icon from '../editor/fields/Icon.svelte';
  import IconButton from '../editor/fields/IconButton.svelte';
  import { notices, type ShownNotice } from '../state/notices.svelte.ts';

  function act(notice: ShownNotice): void {
    notices.dismiss(notice);
    notice.action?.act();
  }
</script>

<div class="notices">
  {#each notices.shown as notice (notice)}
    <div class="notice" role={notice.kind === 'info' ? 'status' : 'alert'}>
      <span class="mark"><Icon name={notice.kind === 'info' ? 'good' : notice.kind} /></span>
      <div class="text">
        <!-- An input error's message is its problems, one after another. -->
        {#if notice.kind !== 'error' || !notice.problems}<p>{notice.message}</p>{/if}
        {#each notice.problems ?? [] as problem (problem)}<p>{describeProblem(problem)}</p>{/each}
      </div>
      {#if notice.action}<button onclick={() => act(notice)}>{notice.action.label}</button>{/if}
      <IconButton icon="close" label="Dismiss" onclick={() => notices.dismiss(notice)} />
    </div>
  {/each}
</div>

<style>
  .notices {
    position: fixed;
    right: 14px;
    /* Over the Plan's remark, so that no control is covered. */
    bottom: 27px;
    z-index: 100;
    display: grid;
    justify-items: end;
    gap: var(--gap);
    pointer-events: none;
  }
  .notice {
    display: flex;
    align-items: start;
    gap: var(--gap);
    max-width: 520px;
    padding: 7px 7px 7px 12px;
    border: 1px solid var(--border);
    border-radius: 7px;
    background: var(--panel-raised);
    box-shadow: var(--shadow);
    pointer-events: auto;
  }
  .mark {
    padding-top: 5px;
  }
  .text {
    max-height: 180px;
    overflow: auto;
    overflow-wrap: anywhere;
  }
  p {
    margin: 4px 0;
  }
</style>

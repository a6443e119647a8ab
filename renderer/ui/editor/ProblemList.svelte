<script lang="ts">
  import { describeField } from '../../../core/model/input-error.ts';
  import Icon from './fields/Icon.svelte';
  import { tally, type Finding } from './findings.ts';

  let { findings, onreveal }: { findings: readonly Finding[]; onreveal: (finding: Finding) => void } = $props();
  let open = $state(true);

  function placeOf({ field, file, line }: Finding): string {
    return [field && describeField(field), file, line && `line ${line}`].filter(Boolean).join(', ');
  }
</script>

<section aria-label="Problems">
  {#if findings.length}
    <details bind:open>
      <summary>{tally(findings)}</summary>
      <ul>
        {#each findings as finding, index (index)}
          <li>
            <button onclick={() => onreveal(finding)}>
              <Icon name={finding.severity} />
              <span><code>{placeOf(finding)}</code> {finding.message} <span class="muted">{finding.remedy}</span></span>
            </button>
          </li>
        {/each}
      </ul>
    </details>
  {:else}
    <p class="muted"><Icon name="good" />No problems</p>
  {/if}
</section>

<style>
  section {
    border-top: 1px solid var(--border);
    font-size: var(--text-small);
  }
  p,
  summary {
    margin: 0;
    padding: 4px 10px;
  }
  p {
    display: flex;
    gap: 5px;
  }
  summary {
    font-weight: 600;
    cursor: pointer;
  }
  ul {
    max-height: 16vh;
    margin: 0;
    padding: 0 0 3px;
    overflow-y: auto;
    list-style: none;
  }
  button {
    align-items: start;
    justify-content: start;
    width: 100%;
    min-height: 0;
    padding: 2px 10px;
    border: 0;
    border-radius: 0;
    background: none;
    text-align: left;
    white-space: normal;
    overflow-wrap: anywhere;
  }
  button:hover {
    background: var(--selection);
  }
  code {
    color: var(--accent);
    font: inherit;
  }
</style>

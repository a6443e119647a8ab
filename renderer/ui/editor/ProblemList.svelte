<script lang="ts">
  import { describeField } from '../../../core/model/input-error.ts';
  import Icon from './fields/Icon.svelte';
  import { tally, type Finding } from './findings.ts';

  let { findings, onreveal }: { findings: readonly Finding[]; onreveal: (finding: Finding) => void } = $props();

  function placeOf({ field, file, line }: Finding): string {
    return [field && describeField(field), file, line && `line ${line}`].filter(Boolean).join(', ');
  }
</script>

<!-- Its height does not follow its content, or the map would shift under a point being dragged out of the domain. -->
<section aria-label="Problems">
  <details>
    <summary>
      <strong>Problems</strong>
      <Icon name={findings.at(0)?.severity ?? 'good'} />
      <span class="muted">{tally(findings) || 'None'}</span>
    </summary>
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
</section>

<style>
  section {
    border-top: 1px solid var(--border);
    font-size: var(--text-small);
  }
  summary {
    display: flex;
    align-items: center;
    gap: 6px;
    padding: 5px 10px;
    cursor: pointer;
  }
  summary::after {
    content: 'Show';
    margin-left: auto;
    color: var(--accent);
  }
  [open] summary::after {
    content: 'Hide';
  }
  ul {
    height: 18vh;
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

/**
 * Groups elements into compact patches of at most `capacity`, from their `faceNeighbours` alone. Each round pairs every patch with
 * the neighbour that it shares most faces with, so a grid gives 2 × 2 × 2 blocks and any other mesh something close.
 */
export function formPatches(neighbours: Int32Array, capacity: number): number[][] {
  const count = neighbours.length / 6;
  // A patch goes by the number of its first element, from which the rest are chained. One that has joined another is empty.
  const patchOf = new Int32Array(count).map((_, element) => element);
  const lasts = patchOf.slice();
  const next = new Int32Array(count).fill(-1);
  const sizes = new Uint16Array(count).fill(1);
  const sharedFaces = new Uint16Array(count);
  const candidates = new Int32Array(6 * capacity);
  const paired = new Uint8Array(count);

  function bestPartner(patch: number): number {
    let found = 0;
    for (let element = patch; element >= 0; element = next[element]) {
      for (let face = 0; face < 6; face++) {
        const neighbour = neighbours[6 * element + face];
        const other = neighbour < 0 ? patch : patchOf[neighbour];
        if (other <= patch || paired[other] || sizes[patch] + sizes[other] > capacity) continue;
        if (sharedFaces[other]++ === 0) candidates[found++] = other;
      }
    }
    let best = -1;
    let most = 0;
    for (let at = 0; at < found; at++) {
      const other = candidates[at];
      if (sharedFaces[other] > most || (sharedFaces[other] === most && other < best))
        most = sharedFaces[(best = other)];
      sharedFaces[other] = 0;
    }
    return best;
  }

  function pairOff(patch: number): boolean {
    const partner = sizes[patch] === 0 || sizes[patch] === capacity ? -1 : bestPartner(patch);
    if (partner < 0) return false;
    for (let element = partner; element >= 0; element = next[element]) patchOf[element] = patch;
    next[lasts[patch]] = partner;
    lasts[patch] = lasts[partner];
    sizes[patch] += sizes[partner];
    sizes[partner] = 0;
    paired[partner] = 1;
    return true;
  }

  for (let changed = true; changed;) {
    changed = false;
    paired.fill(0);
    for (let patch = 0; patch < count; patch++) if (pairOff(patch)) changed = true;
  }
  const patches: number[][] = [];
  sizes.forEach((size, patch) => {
    if (size === 0) return;
    const members = new Array<number>(size);
    for (let at = 0, element = patch; at < size; element = next[element]) members[at++] = element;
    patches.push(members);
  });
  return patches;
}

/** 0 or 1 for each patch, so that most faces between patches have one of each. On a grid, that is a chessboard. */
export function colourPatches(neighbours: Int32Array, patches: readonly (readonly number[])[]): number[] {
  const signs = new Int8Array(neighbours.length / 6);
  return patches.map((elements) => {
    let around = 0;
    for (const element of elements) {
      for (let at = 6 * element; at < 6 * element + 6; at++) if (neighbours[at] >= 0) around += signs[neighbours[at]];
    }
    for (const element of elements) signs[element] = around < 0 ? 1 : -1;
    return Number(around < 0);
  });
}

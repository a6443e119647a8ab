/**
 * Groups elements into compact patches of at most `capacity`, from their `faceNeighbours` alone. Each round pairs every patch with
 * the neighbour that it shares most faces with, so a grid gives 2 × 2 × 2 blocks and any other mesh something close.
 */
export function formPatches(neighbours: Int32Array, capacity: number): number[][] {
  const patchOf = new Int32Array(neighbours.length / 6).map((_, element) => element);
  // A patch goes by the number of its first element; one that has joined another is left empty.
  const members = Array.from(patchOf, (element) => [element]);
  const sharedFaces = new Uint16Array(patchOf.length);

  function bestPartner(patch: number, paired: Uint8Array): number {
    const candidates: number[] = [];
    for (const element of members[patch]) {
      for (let face = 0; face < 6; face++) {
        const neighbour = neighbours[6 * element + face];
        const other = neighbour < 0 ? patch : patchOf[neighbour];
        if (other <= patch || paired[other] || members[patch].length + members[other].length > capacity) continue;
        if (sharedFaces[other]++ === 0) candidates.push(other);
      }
    }
    let best = -1;
    for (const other of candidates) {
      const gain = best < 0 ? 1 : sharedFaces[other] - sharedFaces[best];
      if (gain > 0 || (gain === 0 && other < best)) best = other;
    }
    for (const other of candidates) sharedFaces[other] = 0;
    return best;
  }

  for (let changed = true; changed;) {
    changed = false;
    const paired = new Uint8Array(members.length);
    for (let patch = 0; patch < members.length; patch++) {
      if (members[patch].length === 0 || members[patch].length === capacity) continue;
      const partner = bestPartner(patch, paired);
      if (partner < 0) continue;
      for (const element of members[partner]) patchOf[element] = patch;
      members[patch].push(...members[partner].splice(0));
      paired[partner] = 1;
      changed = true;
    }
  }
  return members.filter((patch) => patch.length > 0);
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

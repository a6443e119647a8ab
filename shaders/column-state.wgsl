// What a column of nodes remembers from step to step: a block of relaxed strains for each level, and then a block for each
// damper. A thread holds it in registers, and moves it in chunks of 16 bytes. A file in storage/ says what its values are.

// Laid out [patch][chunk][column].
@group(0) @binding(7) var<storage, read_write> column_states: array<vec4u>;

var<private> column_state: array<vec4u, CHUNKS>;

const LEVEL_VALUES = 6u * SOLIDS + min(SOLIDS, 1u) * SCALE_VALUES;
const DAMPER_VALUES = COMPONENTS * N + SCALE_VALUES;
const FIRST_DAMPER = N * LEVEL_VALUES;

// How many chunks it takes to hold so many values.
fn chunks_for(values: u32) -> u32 {
  return (values + CHUNK_VALUES - 1u) / CHUNK_VALUES;
}

fn fetch_chunk(seat: Seat, chunk: u32) {
  column_state[chunk] = column_states[(seat.patch_index * CHUNKS + chunk) * COLUMNS + seat.column];
}

fn store_chunk(seat: Seat, chunk: u32) {
  column_states[(seat.patch_index * CHUNKS + chunk) * COLUMNS + seat.column] = column_state[chunk];
}

fn fetch_level(seat: Seat, k: u32) {
  for (var turn = 0u; turn < LEVEL_CHUNKS; turn++) {
    let chunk = chunks_for(k * LEVEL_VALUES) + turn;
    if (k < N && chunk < chunks_for((k + 1u) * LEVEL_VALUES)) {
      fetch_chunk(seat, chunk);
    }
  }
}

// This is most of the traffic where there is any, so as much as the registers hold is asked for well ahead.
fn begin_state(seat: Seat) {
  for (var k = 0u; k < LEVELS_AHEAD; k++) {
    fetch_level(seat, k);
  }
  for (var chunk = 0u; chunk < LAST_CHUNKS; chunk++) {
    if (DAMPERS > 0u) {
      fetch_chunk(seat, CHUNKS - LAST_CHUNKS + chunk);
    }
  }
}

// Writes the chunks that level k has completed, and asks for more in their place.
fn pass_level(seat: Seat, k: u32) {
  for (var turn = 0u; turn < LEVEL_CHUNKS; turn++) {
    let chunk = k * LEVEL_VALUES / CHUNK_VALUES + turn;
    if (chunk < (k + 1u) * LEVEL_VALUES / CHUNK_VALUES) {
      store_chunk(seat, chunk);
    }
  }
  fetch_level(seat, k + LEVELS_AHEAD);
}

fn end_state(seat: Seat) {
  for (var chunk = 0u; chunk < LAST_CHUNKS; chunk++) {
    store_chunk(seat, CHUNKS - LAST_CHUNKS + chunk);
  }
}

// Interpolation at given places, as sparse rows of weights; see probes.ts.

struct ProbeRow {
  output: u32,
  first_term: u32,
  end: u32,
}

struct Term {
  point: u32,
  weight: f32,
}

@group(0) @binding(8) var<storage, read> rows: array<ProbeRow>;
@group(0) @binding(9) var<storage, read> terms: array<Term>;

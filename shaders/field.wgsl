// The wavefield: displacement u and its change per step w = dt · v, both in the run's own unit of length.
// Points are stored in blocks of 32, one component after another, so neighbouring threads touch neighbouring words.
// A fluid has one component, its potential. Its vectors' other two are zeros, which the compiler does no work for.

const BLOCK = 32u;

@group(0) @binding(0) var<storage, read_write> displacement: array<f32>;
@group(0) @binding(1) var<storage, read_write> change: array<f32>;

// The first component of a point, or of a rim slot.
fn word_of(point: u32) -> u32 {
  return point + (point & ~(BLOCK - 1u)) * (COMPONENTS - 1u);
}

fn load_displacement(point: u32) -> vec3f {
  var u = vec3f();
  for (var c = 0u; c < COMPONENTS; c++) {
    u[c] = displacement[word_of(point) + c * BLOCK];
  }
  return u;
}

fn load_change(point: u32) -> vec3f {
  var w = vec3f();
  for (var c = 0u; c < COMPONENTS; c++) {
    w[c] = change[word_of(point) + c * BLOCK];
  }
  return w;
}

fn store_point(point: u32, u: vec3f, w: vec3f) {
  let at = word_of(point);
  for (var c = 0u; c < COMPONENTS; c++) {
    displacement[at + c * BLOCK] = u[c];
    change[at + c * BLOCK] = w[c];
  }
}

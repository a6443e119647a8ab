// A fluid's χ and its change in 32-bit floats: 8 bytes a point, which is less than a solid's in any precision.

alias Fetched = vec2f;

@group(0) @binding(0) var<storage, read_write> field: array<vec2f>;

fn fetch_point(point: u32) -> Fetched {
  return field[point];
}

fn fetch_rest(point: u32) -> vec2f {
  return vec2f();
}

fn displacement_of(fetched: Fetched) -> vec3f {
  return vec3f(fetched.x, 0.0, 0.0);
}

fn change_of(fetched: Fetched, rest: vec2f) -> vec3f {
  return vec3f(fetched.y, 0.0, 0.0);
}

fn store_point(point: u32, u: vec3f, w: vec3f) {
  field[point] = vec2f(u.x, w.x);
}

// A partial force.
alias Slot = f32;

fn force_in(slot: Slot) -> vec3f {
  return vec3f(slot, 0.0, 0.0);
}

fn slot_for(force: vec3f) -> Slot {
  return force.x;
}

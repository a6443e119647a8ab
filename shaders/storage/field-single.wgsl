// A solid's u and w in 32-bit floats: 24 bytes a point.

alias Fetched = vec4f;

// u, and x of w.
@group(0) @binding(0) var<storage, read_write> field: array<vec4f>;
// y and z of w.
@group(0) @binding(1) var<storage, read_write> field_rest: array<vec2f>;

fn fetch_point(point: u32) -> Fetched {
  return field[point];
}

fn fetch_rest(point: u32) -> vec2f {
  return field_rest[point];
}

fn displacement_of(fetched: Fetched) -> vec3f {
  return fetched.xyz;
}

fn change_of(fetched: Fetched, rest: vec2f) -> vec3f {
  return vec3f(fetched.w, rest);
}

fn store_point(point: u32, u: vec3f, w: vec3f) {
  field[point] = vec4f(u, w.x);
  field_rest[point] = w.yz;
}

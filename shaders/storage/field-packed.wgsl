// A solid's u and w in 16 bits a component: 12 bytes a point. Each is a triple: three whole numbers of 14 bits, and a power
// of two of 6 bits that they share. So every vector is scaled by itself whenever it is written, over the 64 octaves from
// the biased exponent LEAST_EXPONENT up. core/solver/gpu/triples.ts is the host's side of this.
//
// Word c has component c of u in its low half and of w in its high half, each under two bits of its octave.

alias Fetched = vec3u;

// The words for x and y, and those for z.
@group(0) @binding(0) var<storage, read_write> field: array<vec2u>;
@group(0) @binding(1) var<storage, read_write> field_rest: array<u32>;

const DIGITS = 0x3fffu;
const OCTAVE_BITS = 0xc000c000u;
const SATURATED = 0xdfffdfffu;
const OCTAVE_SHIFTS = vec3u(14u, 12u, 10u);

// The bits of a float whose last place is a triple's unit. Adding it rounds to nearest on any device, which a conversion
// need not, and leaves the digits in the sum's low bits.
fn pivot_of(octave: u32) -> u32 {
  return (octave + LEAST_EXPONENT + 11u) << 23u;
}

fn octave_of(triple: vec3f) -> u32 {
  // Compared as bits, under which NaN is the largest. The addend allows for rounding up.
  let sizes = bitcast<vec3u>(triple) & vec3u(0x7fffffffu);
  return clamp((max(max(sizes.x, sizes.y), sizes.z) + 0xd00u) >> 23u, LEAST_EXPONENT, LEAST_EXPONENT + 63u) - LEAST_EXPONENT;
}

fn digits_of(triple: vec3f, octave: u32) -> vec3u {
  return bitcast<vec3u>(triple + bitcast<f32>(pivot_of(octave) + 0x400000u)) & vec3u(DIGITS);
}

// Digits are in two's complement, so that a buffer of zeros is a field at rest.
fn unpack_triple(words: vec3u, shift: u32) -> vec3f {
  let parts = (words & vec3u(OCTAVE_BITS)) >> OCTAVE_SHIFTS;
  let pivot = pivot_of(((parts.x | parts.y | parts.z) >> shift) & 63u) + 0x2000u;
  return bitcast<vec3f>(((words >> vec3u(shift)) & vec3u(DIGITS)) ^ vec3u(pivot)) - bitcast<f32>(pivot);
}

fn fetch_point(point: u32) -> Fetched {
  return vec3u(field[point], field_rest[point]);
}

fn fetch_rest(point: u32) -> vec2f {
  return vec2f();
}

fn displacement_of(fetched: Fetched) -> vec3f {
  return unpack_triple(fetched, 0u);
}

fn change_of(fetched: Fetched, rest: vec2f) -> vec3f {
  return unpack_triple(fetched, 16u);
}

fn store_point(point: u32, u: vec3f, w: vec3f) {
  let low = octave_of(u);
  let high = octave_of(w);
  let octaves = (vec3u(low | (high << 16u)) << OCTAVE_SHIFTS) & vec3u(OCTAVE_BITS);
  let words = octaves | digits_of(u, low) | (digits_of(w, high) << vec3u(16u));
  field[point] = words.xy;
  // Past the range the digits would wrap, and NaN's would be zeros: the watch on growth must see both.
  field_rest[point] = select(words.z, SATURATED, max(low, high) == 63u);
}

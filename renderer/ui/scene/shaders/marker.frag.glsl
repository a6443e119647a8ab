// A star for a source; for a station a triangle, or a diamond if it is buried. Each has a rim to stand out on any ground.

uniform float diameter;
uniform bool isSource;
uniform vec3 fill;
uniform vec3 rim;

flat in float isBuried;
flat in float opacity;

const float PI = 3.14159265;

// The signed distance to a figure with `tips` points at radius 1, and notches between them at radius `notch`.
float distanceToStar(vec2 at, float tips, float notch) {
  float sector = PI / tips;
  float angle = abs(mod(atan(at.x, at.y) + sector, 2.0 * sector) - sector);
  vec2 folded = length(at) * vec2(sin(angle), cos(angle));
  vec2 side = normalize(notch * vec2(sin(sector), cos(sector)) - vec2(0.0, 1.0));
  return dot(folded - vec2(0.0, 1.0), vec2(-side.y, side.x));
}

void main() {
  vec2 at = vec2(2.0, -2.0) * (gl_PointCoord - 0.5) + vec2(0.0, 1e-6);
  float outside = isSource
    ? distanceToStar(at, 5.0, 0.5)
    : isBuried > 0.0 ? distanceToStar(at, 4.0, 0.66) : distanceToStar(-at, 3.0, 0.5);
  float pixels = outside * diameter / 2.0;
  float rimWidth = 0.07 * diameter;
  vec3 colour = mix(fill, rim, clamp(pixels + rimWidth + 0.5, 0.0, 1.0));
  gl_FragColor = vec4(colour, opacity * clamp(0.5 - pixels, 0.0, 1.0));
}

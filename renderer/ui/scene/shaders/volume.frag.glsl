// Marches a ray through the wavefield, front to back. It is drawn on the far faces of the box.

uniform vec4 eye; // homogeneous: at infinity without perspective
uniform sampler2D groundHeights;
uniform float lowestGround;
uniform float density;

in vec3 point;

// The optical depth of a half diagonal of the box filled with the strongest waves.
const float ABSORPTION = 22.0;
// Weaker motion than this is clear, or it would fog the fronts.
const float FAINTEST = 0.09;
const int MOST_STEPS = 512;

bool isInAir(vec3 at) {
  if (at.z <= lowestGround) return false;
  vec2 texels = vec2(textureSize(groundHeights, 0));
  return at.z > textureLod(groundHeights, (at.xy * (texels - 1.0) + 0.5) / texels, 0.0).r;
}

// Offsets the samples of neighbouring rays, which turns banding into a fine grain.
float jitter() {
  return fract(dot(floor(gl_FragCoord.xy), vec2(0.75487767, 0.56984029)));
}

void main() {
  // The ray is point + t * ray, with t in drawn lengths: negative inside the box and 0 at its far face.
  vec3 ray = point * eye.w - eye.xyz;
  ray /= length(ray * extent);
  ray = mix(ray, vec3(1e-7), lessThan(abs(ray), vec3(1e-7)));
  vec3 entries = min(-point / ray, (1.0 - point) / ray);
  float start = max(entries.x, max(entries.y, entries.z));

  // Slices are opaque, so the ray ends at the first that it meets in the ground.
  float end = 0.0;
  vec3 crossings = (sliceAt - point) / ray;
  for (int axis = 0; axis < 3; axis++) {
    float t = crossings[axis];
    if (sliceShown[axis] > 0.0 && t > start && t < end && !isInAir(point + t * ray)) end = t;
  }

  float texelsPerLength = length(ray * volumeScale * vec3(textureSize(volumeField, 0)));
  float stride = (isDraft ? 1.2 : 0.5) / texelsPerLength;
  float t = start + stride * (0.35 + 0.3 * jitter());
  vec4 sum = vec4(0.0);
  for (int taken = 0; taken < MOST_STEPS && t < end && sum.a < 0.98; taken++, t += stride) {
    vec3 at = point + t * ray;
    float value = volumeValue(at);
    float strength = (strengthOf(value) - FAINTEST) / (1.0 - FAINTEST);
    if (strength <= 0.0 || isInAir(at)) continue;
    float cover = 1.0 - exp(-ABSORPTION * density * strength * sqrt(strength) * stride);
    sum += (1.0 - sum.a) * cover * vec4(colourOf(value), 1.0);
  }
  gl_FragColor = vec4(sum.rgb / max(sum.a, 1e-6), sum.a);
}

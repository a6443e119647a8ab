// The ground surface, with hill shading and contours.

uniform sampler2D surfaceMedia;
uniform float opacity;
uniform vec2 contours; // takes z to a number that is whole on each contour

in vec3 point;
in vec2 drawnSlope;

// From the north-west, as on a map.
const vec3 SUN = vec3(-0.62, 0.36, 0.70);

void main() {
  // A see-through surface in its medium's colour would falsify the colours of the slices behind it.
  vec3 colour = restingGround;
  if (surfaceShown) colour = colourOf(smoothSurfaceValue(point.xy));
  else if (opacity == 1.0) colour = colourOfMedium(textureLod(surfaceMedia, point.xy, 0.0).r);

  // Level ground keeps the colour bar's own colours. The added term shows relief on dark ground too.
  float light = dot(normalize(vec3(-drawnSlope, 1.0)), SUN) - SUN.z;
  colour = colour * (1.0 + 0.45 * light) + 0.12 * light;

  float level = point.z * contours.x + contours.y;
  float levelsPerPixel = fwidth(level);
  float pixels = abs(level - round(level)) / max(levelsPerPixel, 1e-6);
  float legible = smoothstep(0.001, 0.004, levelsPerPixel) * (1.0 - smoothstep(0.2, 0.5, levelsPerPixel));
  colour = mix(colour, ink, 0.13 * legible * clamp(1.0 - pixels, 0.0, 1.0));

  if (isCutAway(point, false)) discard;
  gl_FragColor = vec4(colour, opacity);
}

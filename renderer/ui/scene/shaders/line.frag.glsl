uniform vec3 colour;
uniform float opacity;
uniform bool onSlice;
uniform bool isCuttable;

in vec3 point;

void main() {
  if (isCuttable && isCutAway(point, onSlice)) discard;
  gl_FragColor = vec4(colour, opacity);
}

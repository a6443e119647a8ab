uniform vec4 ownColour;
uniform float opacity;
uniform bool onSlice;
uniform bool isCuttable;

in vec3 point;

void main() {
  if (isCuttable && isCutAway(point, onSlice)) discard;
  gl_FragColor = vec4(mix(ink, ownColour.rgb, ownColour.a), opacity);
}

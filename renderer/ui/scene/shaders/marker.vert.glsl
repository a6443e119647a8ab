uniform float diameter; // in pixels of the canvas

in float buried;

flat out float isBuried;
flat out float opacity;

void main() {
  isBuried = buried;
  opacity = depthInCut(position) > 0.005 ? 0.45 : 1.0; // faint where its ground is cut away
  gl_Position = toClip * vec4(position, 1.0);
  gl_PointSize = diameter;
}

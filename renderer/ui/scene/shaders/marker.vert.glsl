uniform float diameter; // in pixels of the canvas

in float buried;

flat out float isBuried;

void main() {
  isBuried = buried;
  gl_Position = toClip * vec4(position, 1.0);
  gl_PointSize = diameter;
}

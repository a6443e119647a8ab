// From values to colours.

uniform sampler2D colourMap;
uniform bool isSigned;
uniform float power;
uniform vec3 restingGround;

uniform bool showsMedium;
uniform float mediumScale; // with mediumOffset, takes a medium's value to a place on the scale
uniform float mediumOffset;

// Each field has a gain that makes 1 the top of the scale, and a map from the box to its texture.
uniform bool surfaceShown;
uniform sampler2D surfaceField;
uniform float surfaceGain;
uniform vec3 surfaceScale;
uniform vec3 surfaceOffset;
uniform bool volumeShown;
uniform highp sampler3D volumeField;
uniform float volumeGain;
uniform vec3 volumeScale;
uniform vec3 volumeOffset;

uniform bool isDraft;

float strengthOf(float value) {
  float size = min(isSigned ? abs(value) : max(value, 0.0), 1.0);
  return power == 1.0 ? size : sqrt(size);
}

vec3 colourOf(float value) {
  float place = isSigned ? 0.5 + 0.5 * sign(value) * strengthOf(value) : strengthOf(value);
  return textureLod(colourMap, vec2(place, 0.5), 0.0).rgb;
}

vec3 colourOfMedium(float medium) {
  return showsMedium ? colourOf(medium * mediumScale + mediumOffset) : restingGround;
}

float volumeValue(vec3 point) {
  return volumeGain * textureLod(volumeField, point * volumeScale + volumeOffset, 0.0).r;
}

// Catmull-Rom interpolation along one axis as three linear look-ups. Frames have few points a wavelength, and linear
// interpolation would draw round fronts as polygons.
void cubicTaps(float coordinate, int texels, out vec3 places, out vec3 weights) {
  float texel = coordinate * float(texels) - 0.5;
  float f = fract(texel);
  float before = -0.5 * f * (1.0 - f) * (1.0 - f);
  float after = -0.5 * f * f * (1.0 - f);
  float second = f * (0.5 + f * (2.0 - 1.5 * f));
  weights = vec3(before, 1.0 - before - after, after);
  places = (floor(texel) + 0.5 + vec3(-1.0, second / weights.y, 2.0)) / float(texels);
}

float smoothSurfaceValue(vec2 point) {
  vec2 at = point * surfaceScale.xy + surfaceOffset.xy;
  if (isDraft) return surfaceGain * textureLod(surfaceField, at, 0.0).r;
  ivec2 texels = textureSize(surfaceField, 0);
  vec3 u, v, uWeights, vWeights;
  cubicTaps(at.x, texels.x, u, uWeights);
  cubicTaps(at.y, texels.y, v, vWeights);
  float sum = 0.0;
  for (int i = 0; i < 3; i++)
    for (int j = 0; j < 3; j++) sum += uWeights[i] * vWeights[j] * textureLod(surfaceField, vec2(u[i], v[j]), 0.0).r;
  return surfaceGain * sum;
}

// Cubic within the plane across `normal`, and linear along it.
float smoothVolumeValue(vec3 point, vec3 normal) {
  if (isDraft) return volumeValue(point);
  vec3 at = point * volumeScale + volumeOffset;
  vec3 texels = vec3(textureSize(volumeField, 0));
  vec3 first = normal.yzx, second = normal.zxy;
  vec3 u, v, uWeights, vWeights;
  cubicTaps(dot(at, first), int(dot(texels, first)), u, uWeights);
  cubicTaps(dot(at, second), int(dot(texels, second)), v, vWeights);
  float sum = 0.0;
  for (int i = 0; i < 3; i++)
    for (int j = 0; j < 3; j++)
      sum += uWeights[i] * vWeights[j] * textureLod(volumeField, at * normal + u[i] * first + v[j] * second, 0.0).r;
  return volumeGain * sum;
}


import { lab, rgb } from 'd3-color';
import { interpolateInferno, interpolateMagma, interpolateRdBu, interpolateYlGnBu } from 'd3-scale-chromatic';
import { clamp } from './box.ts';
import type { Theme } from './palette.ts';

/** A CSS colour for each place from 0 to 1 along a colour bar. */
export type ColourMap = (place: number) => string;

/** Ground at rest. Wave colours start from it, so that shading shows the terrain where nothing moves. */
export const RESTING_GROUND: Record<Theme, string> = { light: '#eeeeec', dark: '#2a303a' };

const LAYER_COLOURS: Record<Theme, string[]> = {
  light: ['#c5d1a5', '#e3c58f', '#c9977a', '#9db1c4', '#b3a0bd', '#8fb5a9', '#d6aeb0', '#a7a39a'],
  dark: ['#71855c', '#a88a55', '#94614a', '#56708a', '#756388', '#4e7d72', '#96686e', '#6d6a64'],
};

export function layerColour(theme: Theme, layer: number): string {
  return LAYER_COLOURS[theme][layer % LAYER_COLOURS[theme].length];
}

/** Mixes in CIELAB, where equal steps look equal. */
function blend(from: string, to: string, share: number): string {
  const [a, b] = [lab(from), lab(to)];
  const mix = (key: 'l' | 'a' | 'b'): number => a[key] + clamp(share, 0, 1) * (b[key] - a[key]);
  return lab(mix('l'), mix('a'), mix('b')).formatRgb();
}

function through(stops: string[], place: number): string {
  const scaled = place * (stops.length - 1);
  const first = Math.min(Math.floor(scaled), stops.length - 2);
  return blend(stops[first], stops[first + 1], scaled - first);
}

const LIGHT_DIVERGING = [0.96, 0.86, 0.76, 0.65, 0.5, 0.35, 0.24, 0.14, 0.04].map((place) =>
  place === 0.5 ? RESTING_GROUND.light : interpolateRdBu(place),
);
const DARK_DIVERGING = ['#b5e6ff', '#4ba6ee', '#2f639f', RESTING_GROUND.dark, '#a0423a', '#ee7c3f', '#ffd9a0'];

/** Blue below zero and red above; lightness moves away from the background on both sides. */
export const DIVERGING: Record<Theme, ColourMap> = {
  light: (place) => through(LIGHT_DIVERGING, place),
  dark: (place) => through(DARK_DIVERGING, place),
};

export const SEQUENTIAL: Record<Theme, ColourMap> = {
  light: (place) => blend(RESTING_GROUND.light, interpolateMagma(0.96 - 0.78 * place), place * 7),
  dark: (place) => blend(RESTING_GROUND.dark, interpolateInferno(0.2 + 0.78 * place), place * 7),
};

/** Slow and light ground is pale, as on a geological section. */
export const MATERIAL: ColourMap = (place) => interpolateYlGnBu(0.08 + 0.68 * place);

/** Red, green and blue from 0 to 1. */
export function channelsOf(colour: string): [number, number, number] {
  const { r, g, b } = rgb(colour);
  return [r / 255, g / 255, b / 255];
}

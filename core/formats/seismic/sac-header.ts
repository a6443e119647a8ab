/** The header of version 6 is 70 floats, 40 integers and 24 texts of 8 bytes. These are the places of those in use. */
// prettier-ignore
export const FLOATS = {
  delta: 0, depmin: 1, depmax: 2, scale: 3, b: 5, e: 6, o: 7, stla: 31, stlo: 32, stel: 33, stdp: 34, evla: 35, evlo: 36,
  evel: 37, evdp: 38, mag: 39, user0: 40, user1: 41, user2: 42, user3: 43, dist: 50, az: 51, baz: 52, gcarc: 53,
  depmen: 56, cmpaz: 57, cmpinc: 58,
};
// prettier-ignore
export const INTEGERS = {
  nzyear: 70, nzjday: 71, nzhour: 72, nzmin: 73, nzsec: 74, nzmsec: 75, nvhdr: 76, npts: 79, iftype: 85, idep: 86,
  iztype: 87, imagtyp: 95, leven: 105, lpspol: 106, lovrok: 107, lcalda: 108,
};
export const TEXTS = { kstnm: 0, kevnm: 1, khole: 3, kuser0: 17, kcmpnm: 20, knetwk: 21, kinst: 23 };
export const [TEXT_START, HEADER_BYTES, UNDEFINED] = [440, 632, -12345];
export const [TIME_SERIES, UNKNOWN, ORIGIN_TIME, MOMENT_MAGNITUDE] = [1, 5, 11, 55];

// Small files of our own making, about 46° N, 8° E.

export const CMTSOLUTION = ` PDE 2020  3 14 15  9 26.50  46.0100    8.0200  10.0 4.8 4.9 NOWHERE
event name:     QUAKE1
time shift:      1.5000
half duration:   2.0000
latitude:       46.0000
longitude:       8.0000
depth:           9.0000
Mrr:       1.000000e+23
Mtt:       2.000000e+23
Mpp:      -3.000000e+23
Mrt:       4.000000e+23
Mrp:       5.000000e+23
Mtp:       6.000000e+23
`;

export const FORCESOLUTION = `FORCE  001
time shift:     4.0
hdurorf0::      2.0
latorUTM:       46.0
longorUTM:      8.0
depth:          0.5
source time function:           0
factor force source:            1.d12
component dir vect source E:    0.d0
component dir vect source N:    3.d0
component dir vect source Z_UP: -4.d0
`;

export const NDK = `PDEW 2020/03/14 15:09:26.5  46.01    8.02  10.0 4.8 4.9 NOWHERE                 
C202003141509A   B: 10   20  40 S: 30   40  50 M:  0    0   0 CMT: 1 TRIHD:  2.0
CENTROID:      1.5 0.1  46.00 0.01    8.00 0.01   9.0  0.4 FREE S-20200601000000
23  1.000 0.010  2.000 0.010 -3.000 0.010  4.000 0.010  5.000 0.010  6.000 0.010
V10   1.000 10 100  -0.100 10 100  -0.900 10 100   1.000  10 10   10  10 10   10
`;

const value = (name: string, number: number | string) => `<${name}><value>${number}</value></${name}>`;
const TENSOR = Object.entries({ Mrr: 1, Mtt: 2, Mpp: -3, Mrt: 4, Mrp: 5, Mtp: 6 }).map(([name, size]) =>
  value(name, size * 1e16),
);

export const QUAKEML = `<?xml version="1.0"?>
<q:quakeml xmlns:q="http://quakeml.org/xmlns/quakeml/1.2" xmlns="http://quakeml.org/xmlns/bed/1.2"><eventParameters publicID="smi:local/all">
<event publicID="smi:local/QUAKE1">
<origin publicID="smi:local/o">${value('time', '2020-03-14T15:09:28Z')}${value('latitude', 46)}${value('longitude', 8)}${value('depth', 9000)}</origin>
<focalMechanism publicID="smi:local/f"><momentTensor publicID="smi:local/m"><derivedOriginID>smi:local/o</derivedOriginID>
<tensor>${TENSOR.join('')}</tensor></momentTensor></focalMechanism>
</event></eventParameters></q:quakeml>
`;

/** Two segments of one point each. The second slips across its rake too. */
export const SRF = `2.0
# a comment
PLANE 2
8.00 46.00 1 1 2.0 1.0
90 60 4.0 0.0 0.5
8.05 46.00 1 1 2.0 1.0
100 60 4.0 0.0 0.5
POINTS 1
8.00 46.00 5.0 90 60 2.0e10 1.0 0.5 3.0e5 2.5
30 50.0 3 0.0 0 0.0 0
0 100 0
POINTS 1
8.05 46.00 6.0 100 60 2.0e10 2.0 0.5 3.0e5 2.5
30 50.0 3 25.0 3 0.0 0
0 100 0
0 50 0
`;

export const STATIONS = 'A1 CH 46.10 8.20 500.0 0.0\nB2 CH 45.90 7.80 700.0 25.0\n';
export const STATION_TABLE = 'network,station,latitude,longitude,depth\nCH,A1,46.10,8.20,0\nCH,B2,45.90,7.80,25\n';
export const FDSN_TEXT = `#Network|Station|Location|Channel|Latitude|Longitude|Elevation|Depth|Azimuth|Dip|SensorDescription|Scale|ScaleFreq|ScaleUnits|SampleRate|StartTime|EndTime
CH|A1||HHZ|46.10|8.20|500|0|0|-90|S|1e9|1|M/S|100|2010-01-01T00:00:00|
CH|B2||HHZ|45.90|7.80|700|25|0|-90|S|1e9|1|M/S|100|2010-01-01T00:00:00|2599-12-31T23:59:59
`;

const site = (latitude: number, longitude: number) =>
  `<Latitude>${latitude}</Latitude><Longitude>${longitude}</Longitude><Elevation>500</Elevation>`;
const station = (
  code: string,
  latitude: number,
  longitude: number,
  depth: number,
  epoch = 'startDate="2010-01-01T00:00:00"',
) =>
  `<Station code="${code}" ${epoch}>${site(latitude, longitude)}<Channel code="HHZ" locationCode="" ${epoch}>${site(latitude, longitude)}<Depth>${depth}</Depth></Channel></Station>`;

/** A1 stood elsewhere until 2010. */
export const STATION_XML = `<FDSNStationXML xmlns="http://www.fdsn.org/xml/station/1"><Network code="CH">
${station('A1', 46.2, 8.3, 0, 'startDate="2000-01-01T00:00:00" endDate="2010-01-01T00:00:00"')}
${station('A1', 46.1, 8.2, 0)}
${station('B2', 45.9, 7.8, 25)}
</Network></FDSNStationXML>
`;

export const LAYER_TABLE =
  'thickness (km),vp (km/s),vs (km/s),density (g/cm3),Qs\n2.5,4.5,2.5,2.4,100\n,6.5,3.5,2.8,400\n';
export const ND =
  '0 4.5 2.5 2.4 200 100\n2.5 4.5 2.5 2.4 200 100\nmantle\n2.5 6.0 3.5 2.8 800 400\n102.5 8.0 3.5 2.8 800 400\n';
export const ESRI =
  'ncols 3\nnrows 3\nxllcenter 7\nyllcenter 45\ncellsize 1\nNODATA_value -1\n100 200 300\n100 200 300\n100 200 300\n';
export const XYZ = '7 45 100\n9 45 300\n7 47 100\n9 47 300\n';

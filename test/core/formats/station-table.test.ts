import { utmProjection } from '../../../core/model/utm.ts';
import { describe, expect, test } from 'vitest';
import { readStationTable } from '../../../core/formats/station-table.ts';

const rowsOf = (text, options?) =>
  readStationTable(text, options).stations.map(({ network, name, at }) => [network, name, at.x, at.y, at.depth]);

describe('the same stations', () => {
  const EXPECTED = [
    ['CH', 'A01', 1200.5, -350, 0],
    ['CH', 'B2', 2400, 80.25, 15],
  ];

  test.each([
    ['with tabs', 'network\tname\tx\ty\tdepth\nCH\tA01\t1200.5\t-350\t0\nCH\tB2\t2400\t80.25\t15\n'],
    [
      'with commas, a BOM, CRLF and quotes',
      '\uFEFF"network","name","x","y","depth"\r\n"CH","A01",1200.5,-350,\r\nCH, B2 , 2400, 80.25, 15',
    ],
    ['with semicolons and decimal commas', 'Network;Name;X;Y;Depth\nCH;A01;1.200,5;-350;0\nCH;B2;2.400;80,25;15\n'],
    ['with thousands marks', 'net\tsta\tx\ty\tdepth\nCH\tA01\t1,200.5\t−350\t0\nCH\tB2\t2,400\t80.25\t15\n'],
    [
      'with spaces and a header in a comment',
      '# net  name  x (m)  y (m) depth\n  CH  A01  1200.5  -3.5d2  0\n# moved\n  CH  B2   2400    80.25  15\n',
    ],
    [
      'in another order, with other columns',
      'Northing [m],STATION,Sensor type,Easting_m,Burial,Net\n-350,A01,STS-2,1200.5,0,CH\n80.25,B2,,2400,15,CH\n',
    ],
    [
      'under a title, among blank rows',
      'Survey 2024;;;;\n\n;;;;\n;net;name;x;y;depth\n;CH;A01;1200,5;-350;0\n;;;;\n;CH;B2;2400;80,25;15;;\n\n',
    ],
    ['in kilometres', 'net,name,x (km),y_km,depth\nCH,A01,1.2005,-0.35,0\nCH,B2,2.4,0.08025,15\n'],
    ['with a row of units', 'net,name,x,y,depth\n-,,km,km,-\nCH,A01,1.2005,-0.35,0\nCH,B2,2.4,0.08025,15\n'],
    ['with no header', 'My stations\nCH\tA01\t1200,5\t-350\t0\nCH\tB2\t2400\t80,25\t15\n'],
    ['with no header and the name first', 'A01 CH 1200.5 -350\nB2 CH 2400 80.25 15\n'],
  ])('%s', (_, text) => expect(rowsOf(text)).toEqual(EXPECTED));
});

test('names stay as typed, and may be missing', () => {
  expect(rowsOf('name,x,y\n007,1,2\n1E5,3,4').map((row) => row[1])).toEqual(['007', '1E5']);
  expect(rowsOf('10,20\n30,40')).toEqual([
    [undefined, undefined, 10, 20, 0],
    [undefined, undefined, 30, 40, 0],
  ]);
  expect(rowsOf('001 10 20 0\n002 30 40 5')[1]).toEqual([undefined, '002', 30, 40, 5]);
});

test('an elevation is a height, and gives way to a depth with a note', () => {
  expect(readStationTable('name,x,y,elevation\nA,1,2,350').stations[0].at).toEqual({ x: 1, y: 2, z: 350 });
  const both = readStationTable('name,x,y,elevation,depth\nA,1,2,350,4');
  expect(both.stations[0].at).toEqual({ x: 1, y: 2, depth: 4 });
  expect(both.notes.join()).toMatch(/not used.*elevation/);
});

test('a station that is commented out is mentioned', () => {
  const { stations, notes } = readStationTable('name,x,y\n#A,1,2\nB,3,4');
  expect([stations.length, notes.join()]).toEqual([1, expect.stringMatching(/left out.*line 2/)]);
});

test('latitude and longitude are projected by their headings', () => {
  const [{ at }] = readStationTable('name,lat,lon\nA,45,9', { projection: utmProjection(32) }).stations;
  expect([at.x, at.y]).toEqual([500000, expect.closeTo(4982950.4, 1)]);
});

test('the decimal mark can be chosen where the table does not tell', () => {
  const text = 'name\tx\ty\nA\t1,500\t2';
  expect(() => readStationTable(text)).toThrow(/line 2.*1,500.*1\.5 or 1500/);
  expect([rowsOf(text, { decimalMark: 'comma' })[0][2], rowsOf(text, { decimalMark: 'point' })[0][2]]).toEqual([
    1.5, 1500,
  ]);
});

test.each([
  ['name,x,y\nA,1,2\n\nB,12o,4', /line 4.*x.*12o.*not a number/],
  ['name,x,y\nA,1,2\nB,3', /line 3.*no y/],
  ['name,x,y\nA,1,5,2,5', /line 2.*5 cells/],
  ['name;x;y\nA;1,5;2\nB;1.25;2', /line 2.*1,5.*1\.25.*line 3/],
  ['name;x;y\nA;1.500;2', /line 2.*1\.5 or 1500/],
  ['name,x,y\nA,1,2\na,3,4', /line 3.*also on line 2/],
  ['name,x,y\n"A,1,2\nB,3,4', /line 2.*quotation/],
  ['name,x,easting,y\nA,1,2,3', /line 1.*Both/],
  ['name,x (miles),y\nA,1,2', /line 1.*miles/],
  ['name,lat,lon\nA,34,-118', /not placed on the Earth/],
  ['Punkt,Nord,Ost\nA,1,2', /line 1.*Nord.*header/],
  ['A,1o,2\nB,3,4', /line 1.*1o/],
  ['1,100,200\n2,300,400', /line 1.*not clear/],
  ['X20 DB 67000 22732 0 50', /line 1.*not clear/],
  ['name,x,y\nA,1,2\nB,3,4\nTotal,4,6', /line 4.*sum/],
  ['name,x,y\n', /no stations/],
  ['\n\n', /no rows/],
  ['1,2\n'.repeat(101_000), /limit of 100,?000 rows/],
])('a doubtful table is refused: case %#', (text, message) => expect(() => readStationTable(text)).toThrow(message));

"""Writes small grids with other people's libraries, into the folder given. Each surface is a plane."""

import json
import sys
from pathlib import Path

import h5py
import numpy as np
from PIL import Image, TiffImagePlugin
from pyproj import CRS, Transformer
from scipy.io import netcdf_file

folder = Path(sys.argv[1])
LON, LAT, DEPTH = np.linspace(7, 9, 21), np.linspace(45, 47, 11), np.array([0.0, 10, 30, 60])


def height(lon, lat):
    return 1000 + 400 * (lon - 8) + 200 * (lat - 46)


def netcdf3(name, axes, variables, unlimited=None):
    with netcdf_file(folder / name, "w") as file:
        for axis, (values, units) in axes.items():
            file.createDimension(axis, None if axis == unlimited else len(values))
            variable = file.createVariable(axis, "d", (axis,))
            variable[:] = values
            variable.units = units
        for key, (values, attributes) in variables.items():
            variable = file.createVariable(key, values.dtype, tuple(axes))
            variable[:] = values
            for attribute, value in attributes.items():
                setattr(variable, attribute, value)


def netcdf4(name, axes, variables):
    with h5py.File(folder / name, "w") as file:
        for axis, (values, units) in axes.items():
            file.create_dataset(axis, data=values).make_scale(axis)
            file[axis].attrs["units"] = np.bytes_(units)
        for key, (values, attributes) in variables.items():
            dataset = file.create_dataset(key, data=values, compression="gzip", shuffle=True)
            dataset.attrs.update(attributes)
            for dimension, axis in zip(dataset.dims, axes):
                dimension.attach_scale(file[axis])


def geotiff(name, values, corner, step, keys, nodata, citation=None):
    tags = TiffImagePlugin.ImageFileDirectory_v2()
    entries = [(key, 0, 1, value) for key, value in keys.items()]
    if citation:
        entries.append((3073, 34737, len(citation) + 1, 0))
        tags.tagtype[34737] = 2
        tags[34737] = f"{citation}|"
    directory = (1, 1, 0, len(entries), *(n for entry in entries for n in entry))
    for tag, kind, value in [(33550, 12, (step, step, 0.0)), (33922, 12, (0.0, 0.0, 0.0, *corner, 0.0)), (34735, 3, directory), (42113, 2, nodata)]:
        tags.tagtype[tag] = kind
        tags[tag] = value
    Image.fromarray(values.astype("f4")).save(folder / name, tiffinfo=tags, compression="tiff_lzw")


east, north = ("longitude", (LON, "degrees_east")), ("latitude", (LAT, "degrees_north"))
plane = height(LON[None, :], LAT[:, None])
netcdf3("plain.nc", dict([north, east]), {"z": (plane, {"units": "m"})})
packed = np.round((plane.T[:, ::-1] - 500) / 2).astype("i2")
packed[10, 5] = -7
marks = {"scale_factor": 2.0, "add_offset": 500.0, "_FillValue": np.int16(-7)}
netcdf3("packed.nc", dict([east, ("lat", (LAT[::-1], "degrees_north"))]), {"topo": (packed, marks)}, "longitude")
depths = {"moho": (-plane / 1000, {"units": "km", "long_name": "Depth"}), "other": (plane, {})}
netcdf4("depths.nc", dict([north, east]), depths)

# Each has one gap, in its middle. The bytes run from 40 to 190, past the greatest signed one.
steps = np.round((plane - 80) / 8).astype("u1")
for name, values, gap, marks in [
    ("unsigned", steps.view("i1"), -1, {"_Unsigned": "true", "_FillValue": np.int8(-1), "scale_factor": 8.0, "add_offset": 80.0}),
    ("byte-range", steps.view("i1"), 0, {"valid_range": np.int16([1, 255]), "scale_factor": 8.0, "add_offset": 80.0}),
    ("signed", (steps - 115).view("i1"), -128, {"_FillValue": np.int8(-128), "scale_factor": 8.0, "add_offset": 1000.0}),
    ("unwritten", np.round(plane).astype("i2"), -32767, {}),
    ("marks", plane, -8888, {"missing_value": np.float64([-9999, -8888])}),
    ("least", plane, -8888, {"valid_min": 0.0}),
]:
    values = values.copy()
    values[5, 10] = gap
    netcdf3(f"{name}3.nc", dict([north, east]), {"z": (values, marks)})
    netcdf4(f"{name}4.nc", dict([north, east]), {"z": (values, marks)})

lon, lat = np.meshgrid(7.025 + 0.05 * np.arange(40), 46.975 - 0.05 * np.arange(40))
cells = height(lon, lat)
cells[20, 20] = -3.4e38
geotiff("degrees.tif", cells, (7.0, 47.0), 0.05, {1024: 2, 1025: 1, 2048: 4326}, "-3.4e38")
for name, code, corner in [("utm.tif", 32632, (370e3, 5150e3)), ("swiss.tif", 2056, (2590e3, 1150e3))]:
    x, y = np.meshgrid(corner[0] + 2000 * np.arange(60), corner[1] - 2000 * np.arange(60))
    cells = height(*Transformer.from_crs(code, 4326, always_xy=True).transform(x, y))
    geotiff(name, cells, corner, 2000.0, {1024: 1, 1025: 2, 3072: code}, "-1")

FEET = "+proj=utm +zone=32 +datum=WGS84 +units=ft"
for name, system, corner, step, keys, citation in [
    ("feet.tif", FEET, (1210e3, 16900e3), 6500.0, {1024: 1, 1025: 2, 2048: 4326, 3072: 32767, 3074: 16032, 3076: 9002}, None),
    ("esri.tif", 3857, (800e3, 5870e3), 3000.0, {1024: 32767, 1025: 2}, f"ESRI PE String = {CRS(3857).to_wkt('WKT1_ESRI')}"),
    ("state-plane.tif", 2229, (6400e3, 1990e3), 6500.0, {1024: 1, 1025: 2, 3072: 2229}, None),
]:
    x, y = np.meshgrid(corner[0] + step * np.arange(60), corner[1] - step * np.arange(60))
    lon, lat = Transformer.from_crs(system, 4326, always_xy=True).transform(x, y)
    cells = height(lon + 126, lat + 12) if system == 2229 else height(lon, lat)
    geotiff(name, cells, corner, step, keys, "-1", citation)

depth, lat, lon = np.meshgrid(DEPTH, LAT, LON, indexing="ij")
vs = (3 + 0.02 * depth + 0.1 * (lon - 8) + 0.2 * (lat - 46)).astype("f4")
speed, down = {"units": "km.s-1", "missing_value": np.float32(9999)}, ("depth", (DEPTH, "km"))
rock = {"vs": (vs, speed), "vp": (2 * vs, speed), "rho": (0.8 * vs, {"units": "g.cm-3"})}
netcdf3("volume3.nc", dict([down, north, east]), rock)
netcdf4("volume4.nc", dict([east, north, down]), {key: (values.T, about) for key, (values, about) in rock.items()})
holed = vs.copy()
holed[0, 0, 0] = 9999
netcdf3("radial.nc", dict([down, north, east]), {"vsv": (holed, speed), "vsh": (1.1 * vs, speed)})
netcdf3("percent.nc", dict([down, north, east]), {"dvs": (vs - 3, {"units": "%"})})
print(json.dumps(sorted(path.name for path in folder.iterdir())))

"""Prints, as JSON, what the field's own readers find in each file of a folder."""

import json
import pathlib
import sys
import warnings

import h5py
import obspy
import pyasdf
from obspy.geodetics import gps2dist_azimuth
from obspy.io.quakeml.core import _validate as is_quakeml
from obspy.io.stationxml.core import validate_stationxml


def trace(found, **extra):
    stats = found.stats
    return dict(id=found.id, start=str(stats.starttime), delta=stats.delta, data=found.data.tolist(), **extra)


def sac(path):
    (found,) = obspy.read(path, "SAC", round_sampling_interval=False)
    header = found.stats.sac
    geodesic = gps2dist_azimuth(header.evla, header.evlo, header.stla, header.stlo) if "stla" in header else None
    return trace(found, header=dict(header), geodesic=geodesic)


def segy(path):
    found = obspy.read(path, "SEGY", unpack_trace_headers=True)
    numbers = lambda header: {key: value for key, value in header.items() if isinstance(value, int)}
    return [trace(each, header=numbers(each.stats.segy.trace_header)) for each in found]


def channels(inventory):
    keys = ["latitude", "longitude", "elevation", "depth", "azimuth", "dip", "sample_rate"]
    return {
        f"{network.code}.{station.code}.{channel.location_code}.{channel.code}": dict(
            {key: getattr(channel, key) for key in keys},
            site=station.site.name,
            unit=channel.response.instrument_sensitivity.input_units,
        )
        for network in inventory
        for station in network
        for channel in station
    }


def events(catalogue):
    def event(found):
        origin, mechanism = found.preferred_origin(), found.preferred_focal_mechanism()
        tensor = mechanism and [mechanism.moment_tensor.tensor[f"m_{axes}"] for axes in "rr tt pp rt rp tp".split()]
        place = [origin.latitude, origin.longitude, origin.depth]
        return dict(name=found.event_descriptions[0].text, time=str(origin.time), place=place, tensor=tensor)

    return [event(each) for each in catalogue]


def asdf(path):
    with h5py.File(path, "r") as file:
        version = file.attrs["file_format_version"].decode()
        groups = file["Waveforms"].values()
        starts = {str(item.attrs["starttime"]) for group in groups for item in group.values() if item.attrs}
    with pyasdf.ASDFDataSet(path, mode="r") as data:
        stations = list(data.waveforms)
        traces = [trace(each) for station in stations for tag in station.get_waveform_tags() for each in station[tag]]
        inventory = {key: value for station in stations for key, value in channels(station.StationXML).items()}
        return dict(version=version, starts=list(starts), traces=traces, channels=inventory, events=events(data.events))


def describe(path):
    name = str(path)
    if path.name == "stations.xml":
        return dict(faults=[str(fault) for fault in validate_stationxml(name)[1]], channels=channels(obspy.read_inventory(name)))
    if path.name == "events.xml":
        return dict(valid=is_quakeml(name), events=events(obspy.read_events(name)))
    if path.suffix == ".mseed":
        with warnings.catch_warnings():
            warnings.simplefilter("error")
            return [trace(each) for each in obspy.read(name, "MSEED")]
    return {".sac": sac, ".segy": segy, ".h5": asdf, ".csv": lambda _: path.read_text("utf-8")}[path.suffix](name)


found = {path.name: describe(path) for path in pathlib.Path(sys.argv[1]).iterdir()}
json.dump(found, sys.stdout, default=lambda value: value.item())

"""Prints what ObsPy reads from real files of its own collection, and where they are, for our readers to match."""

import json
import sys
from pathlib import Path

import numpy as np
import obspy

ROOT = Path(obspy.__file__).parent
ULN = "core/tests/data/IU_ULN_00_LH1"


def files(*patterns):
    found = [sorted(ROOT.glob(pattern)) for pattern in patterns]
    assert all(found), patterns
    return [str(path) for paths in found for path in paths]


def waveforms(path):
    traces = sorted(obspy.read(path), key=lambda trace: (trace.id, trace.stats.starttime))
    return [[trace.id, trace.stats.starttime.ns / 1000, trace.stats.delta, trace.data.tolist()] for trace in traces]


def events(path):
    def describe(event):
        moment = event.focal_mechanisms[0].moment_tensor
        origin = moment.derived_origin_id.get_referred_object()
        tensor = [moment.tensor[f"m_{axes}"] for axes in ("rr", "tt", "pp", "rt", "rp", "tp")]
        return [origin.time.timestamp, origin.latitude, origin.longitude, origin.depth, *tensor]

    return [describe(event) for event in obspy.read_events(path)]


def stations(path):
    return sorted({f"{network.code}.{station.code}" for network in obspy.read_inventory(path) for station in network})


def responses(path):
    def describe(channel):
        hertz = (channel.sample_rate or 100) * np.array([0.001, 0.02, 0.1, 0.3])
        gains = channel.response.get_evalresp_response_for_frequencies(hertz, output="DEF")
        return [[frequency, gain.real, gain.imag] for frequency, gain in zip(hertz, gains)]

    return [describe(channel) for network in obspy.read_inventory(path) for station in network for channel in station]


def corrected(output):
    (trace,) = obspy.read(files(f"{ULN}*.mseed")[0])
    trace.remove_response(obspy.read_inventory(files(f"{ULN}.xml")[0]), output=output)
    return trace.data.tolist()


def each(read, *patterns):
    return {path: read(path) for path in files(*patterns)}


MSEED, SAC, CMT = (f"io/{name}/tests/data/" for name in ("mseed", "sac", "cmtsolution"))
INVENTORIES = ("core/data/BW_GR_misc.xml", "core/tests/data/IU_ANMO_BH.xml", f"{ULN}.xml")
# A digital stage with no rate, a normalisation of 0, one that is wrong, and a unit spelt out.
ODD_RESPONSES = (
    "core/tests/data/DK.BSD..BHZ.xml",
    "signal/tests/data/IM.I59H1..BDF_2020_10_31.xml",
    "clients/nrl/tests/data/IRIS_v2_stationxml/integrated/GeoSIG/ela-GMSseries_LF0_HR1000_FR100_CG1.xml",
    "io/stationxml/data/1T_MONN_00_EDH.xml",
)
ANSWERS = {
    "waveforms": lambda: each(
        waveforms,
        *(MSEED + name for name in ("encoding/int*", "encoding/float*", "gaps.mseed", "two_channels.mseed", "various_noise_records.mseed", "BW.BGLD*first_10_records")),
        *(SAC + name for name in ("seism.sac", "LMOW.BHE.SAC", "test.sac.swap")),
        f"{ULN}*.mseed",
    ),
    "events": lambda: each(
        events,
        *(CMT + name for name in ("CMTSOLUTION", "CMTSOLUTION_NEW", "CMTSOLUTION_EXPLOSION", "MULTIPLE_EVENTS")),
        "io/ndk/tests/data/C2006*",
        "io/ndk/tests/data/multiple_events.ndk",
    ),
    "stations": lambda: each(stations, *INVENTORIES, "io/stationtxt/tests/data/[csu]*[le]_fdsn.txt"),
    "responses": lambda: each(responses, *INVENTORIES, *ODD_RESPONSES),
    "corrected": lambda: {"files": files(f"{ULN}*"), **{output: corrected(output) for output in ("DISP", "VEL", "ACC")}},
}
print(json.dumps(ANSWERS[sys.argv[1]]()))

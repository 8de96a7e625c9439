import json
import pickle

import numpy
import pytest

import gridcount

HEADER = "ncols 3\nnrows 2\nxllcorner 399500\nyllcorner 5598500\ncellsize 1000\nNODATA_value -9\n"


@pytest.fixture
def valley(tmp_path):
    (tmp_path / "d8.asc").write_text(HEADER + "1 1 4\n-9 0 1\n")
    (tmp_path / "d8.prj").write_text("EPSG:32632")
    return gridcount.flow(tmp_path / "d8.asc", "esri")


def test_a_gauge_is_snapped_measured_and_masked(valley, tmp_path):
    found = pickle.loads(pickle.dumps(valley.catchment_at(400100, 5599200, snap=1, weights="area")))
    assert (found.row, found.column, found.count, found.area_km2, found.weight) == (0, 1, 2, 2, 2)
    assert found.mask().tolist() == [[True, True, False], [False] * 3]
    found.save(tmp_path / "mask.asc", signed=True)
    assert (tmp_path / "mask.asc").read_text().endswith("1 1 0\n-1 0 0\n")
    with pytest.raises(ValueError, match="no data.* x runs from 399500"):
        valley.catchment(1, 0)


def test_weights_come_from_files_and_arrays_of_any_layout(valley, tmp_path):
    (tmp_path / "rain.asc").write_text(HEADER + "0.5 -9 2\n-9 8 0.25\n")
    rain = numpy.ma.masked_equal([[0.5, -9, 2], [-9, 8, 0.25]], -9)
    by_columns = numpy.asfortranarray(rain.filled(numpy.nan), ">f4")
    for weights in tmp_path / "rain.asc", str(tmp_path / "rain.asc"), rain, by_columns:
        with pytest.warns(UserWarning, match="1 cell with data has no weight"):
            assert valley.upstream(weights).tolist() == [[0.5, 0.5, 2.5], [None, 8, 2.75]]
    valley.save("upstream", tmp_path / "up.asc", weights="area")
    assert (tmp_path / "up.asc").read_text().endswith("1.0 2.0 3.0\n-9999 1.0 4.0\n")


def test_outlets_and_traces(valley, tmp_path):
    assert valley.outlets("area")[1] == gridcount.Outlet(1, 2, "edge", 4, 4.0)
    valley.save_outlets(tmp_path / "outlets.csv")
    assert (tmp_path / "outlets.csv").read_text().endswith("2,edge,1,2,402000,5599000,4\n")
    valley.save_trace(0, 0, tmp_path / "trace.geojson")
    line = json.loads((tmp_path / "trace.geojson").read_text())["features"][0]["geometry"]
    assert line["coordinates"][0] == pytest.approx([7.5887, 50.5434], abs=1e-3)


def test_refusals_and_warnings_are_in_pythons_terms(valley, tmp_path):
    with pytest.raises(ValueError, match=r"shape \(3, 2\)"):
        valley.upstream(numpy.ones((3, 2)))
    with pytest.raises(ValueError, match="weights= goes with"):
        valley.save("basins", tmp_path / "a.tif", weights="area")
    with pytest.raises(ValueError, match="signed="):
        valley.save("upstream", tmp_path / "a.tif", weights="area", signed=True)
    with pytest.raises(ValueError, match="not georeferenced; so weights='area'"):
        gridcount.flow([[1]], "esri").upstream("area")
    with pytest.warns(UserWarning, match="also means east; nodata= can name"):
        gridcount.flow([[1, 4]], "esri", nodata=1)
    with pytest.warns(UserWarning, match="but encoding='.*' fits"):
        gridcount.flow([[1, 16] * 9], "esri")

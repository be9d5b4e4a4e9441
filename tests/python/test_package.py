"""The installed package: its import, its doctor, and its agreement with the C++ library."""

import importlib.metadata
import inspect
import json
import re
from pathlib import Path
from typing import get_args

import glcu
import pytest
from glcu._diagnosis import FINDINGS
from glcu._viewer import ColorMap, VolumeView
from support import run_python, without_gpu

HEADERS = Path(__file__).parents[2] / "interop/glcu"


def enumerators(header, name):
    body = (HEADERS / header).read_text().split(f"enum class {name} {{")[1].split("};")[0]
    return re.findall(r"\w+", re.sub(r"//.*", "", body))


def test_the_enumerations_and_the_version_are_those_of_the_library():
    reasons = [name.replace("moved_from", "closed") for name in enumerators("error.hpp", "Reason")]
    assert [reason.name for reason in glcu.Reason] == reasons == list(glcu.Reason)
    assert list(FINDINGS) == enumerators("facts.hpp", "Finding")
    options = "../../viewer/glcu/viewer_options.hpp"
    assert list(get_args(ColorMap)) == enumerators(options, "ColorMap")
    assert list(get_args(VolumeView)) == enumerators(options, "VolumeView")
    assert glcu.__version__ == importlib.metadata.version("glcu")


def test_the_package_is_typed_documented_and_needs_nothing():
    assert not importlib.metadata.requires("glcu")
    assert (Path(glcu.__file__).parent / "py.typed").exists()
    for name in set(glcu.__all__) - {"ArrayLike", "StreamLike", "Reason"}:
        item = getattr(glcu, name)
        members = [member for key, member in vars(item).items() if not key.startswith("_")]
        for member in [item, *members]:
            assert inspect.getdoc(member), (name, member)


def test_the_import_is_quick_and_loads_no_driver_or_other_library():
    code = """if True:
        import sys, time
        start = time.process_time()
        import glcu
        print(time.process_time() - start)
        assert not {"numpy", "torch", "cupy", "jax"} & set(sys.modules)
        libraries = open("/proc/self/maps").read()
        assert not any(name in libraries for name in ("libcuda", "libGL", "libEGL", "libX11"))
    """
    assert min(float(run_python("-c", code, env=without_gpu()).stdout) for _ in range(2)) < 0.2


def test_without_a_gpu_each_call_says_so():
    code = """if True:
        import glcu
        for call in (lambda: glcu.Texture(1), lambda: glcu.SharedBuffer(1, "uint8", device=0),
                     glcu.egl_device_index):
            try:
                call()
            except glcu.Error as error:
                print(error.reason.name)
    """
    reasons = run_python("-c", code, env=without_gpu()).stdout.split()
    assert reasons == ["no_gl_context", "no_cuda_device", "no_cuda_device"]
    report = run_python("-m", "glcu", "doctor", env=without_gpu(), status=3).stdout
    assert re.search(r"^Route +none\nFinding .*\nRemedy ", report, re.MULTILINE)


def test_the_doctor_and_diagnose_find_the_direct_route(gl):
    report = json.loads(run_python("-m", "glcu", "doctor", "--json").stdout)
    diagnosis = glcu.diagnose()
    assert report["finding"] == diagnosis.finding == "direct_works"
    assert report["gl_renderer"] == diagnosis.gl_renderer == gl.info["GL_RENDERER"]
    assert diagnosis.round_trip_microseconds > 0
    assert re.search(r"^Route +direct$", str(diagnosis), re.MULTILINE)


@pytest.mark.parametrize("arguments", [[], ["nurse"]])
def test_a_wrong_command_prints_the_usage(arguments):
    assert "doctor" in run_python("-m", "glcu", *arguments, status=2).stderr


def test_a_build_without_the_viewer_imports_and_names_what_it_lacked():
    code = """if True:
        import importlib, glcu
        del glcu._core.Viewer, glcu._core.ShowOptions, glcu._core.show_options
        importlib.reload(glcu._viewer).show(None)
    """
    last_line = run_python("-c", code, status=1).stderr.splitlines()[-1]
    assert last_line.startswith("NotImplementedError")
    assert "libglm-dev" in last_line

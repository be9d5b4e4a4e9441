"""scikit-build-core's build backend, which also asks for NVIDIA's compiler if the machine has none."""

import os
import shutil
from typing import Any

from scikit_build_core import build
from scikit_build_core.build import (
    build_editable,
    build_sdist,
    build_wheel,
    get_requires_for_build_sdist,
    prepare_metadata_for_build_editable,
    prepare_metadata_for_build_wheel,
)

__all__ = [
    "build_editable",
    "build_sdist",
    "build_wheel",
    "get_requires_for_build_editable",
    "get_requires_for_build_sdist",
    "get_requires_for_build_wheel",
    "prepare_metadata_for_build_editable",
    "prepare_metadata_for_build_wheel",
]


def compiler_requirements() -> list[str]:
    """Looks in the same places as FindNvcc.cmake."""
    home = os.environ.get("CUDA_HOME", "/usr/local/cuda")
    places = [os.environ.get("CUDACXX", "nvcc"), f"{home}/bin/nvcc"]
    if os.environ.get("GLCU_FETCH_CUDA") != "1" and any(map(shutil.which, places)):
        return []
    return ["cuda-toolkit[nvcc,cudart,cccl,crt,nvvm]==13.0.*"]


def get_requires_for_build_wheel(config_settings: Any = None) -> list[str]:
    return [*build.get_requires_for_build_wheel(config_settings), *compiler_requirements()]


def get_requires_for_build_editable(config_settings: Any = None) -> list[str]:
    return [*build.get_requires_for_build_editable(config_settings), *compiler_requirements()]

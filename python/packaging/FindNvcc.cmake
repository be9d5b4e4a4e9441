# Chooses the CUDA compiler: the machine's own, or else the one from NVIDIA's wheels, which backend.py
# has made pip install. GLCU_FETCH_CUDA=1 in the environment ignores the machine's own.

if(NOT CMAKE_CUDA_COMPILER AND NOT "$ENV{GLCU_FETCH_CUDA}" STREQUAL 1)
  set(cuda_home /usr/local/cuda)
  if(DEFINED ENV{CUDA_HOME})
    set(cuda_home $ENV{CUDA_HOME})
  endif()
  find_program(CMAKE_CUDA_COMPILER NAMES $ENV{CUDACXX} nvcc PATHS ${cuda_home}/bin)
endif()

if(NOT CMAKE_CUDA_COMPILER)
  execute_process(COMMAND ${Python_EXECUTABLE} -c "import nvidia.cu13 as m; print(*m.__path__, sep=';')"
    OUTPUT_VARIABLE wheel_folders OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  find_program(CMAKE_CUDA_COMPILER nvcc PATHS ${wheel_folders} PATH_SUFFIXES bin NO_DEFAULT_PATH)
  if(NOT CMAKE_CUDA_COMPILER)
    message(FATAL_ERROR "There is no nvcc. Install the CUDA toolkit, or let pip fetch NVIDIA's "
      "compiler by leaving out --no-build-isolation.")
  endif()
  # The wheels have lib where nvcc expects lib64, and their libcudart has no name without a version.
  cmake_path(GET CMAKE_CUDA_COMPILER PARENT_PATH toolkit)
  cmake_path(GET toolkit PARENT_PATH toolkit)
  set(CMAKE_CUDA_FLAGS_INIT "-L\"${toolkit}/lib\"")
  set(CUDA_CUDART ${toolkit}/lib/libcudart.so.13 CACHE FILEPATH "The shared CUDA runtime")
endif()

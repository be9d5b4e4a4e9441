# CPack runs this script once the files are staged. It adds the packages that the programs link to the
# .deb's dependencies. CPack can do that itself, but first runs `file` on every header and manual page.

cmake_policy(VERSION 3.25)
if(NOT CPACK_GENERATOR STREQUAL DEB)
  return()
endif()

set(prefix ${CPACK_TEMPORARY_DIRECTORY}/usr)
file(GLOB programs ${prefix}/bin/*)
file(GLOB_RECURSE libraries ${prefix}/*.so ${prefix}/*.so.*)
# dpkg-shlibdeps expects to run in a source package, and finds the staged one by its DEBIAN folder.
file(MAKE_DIRECTORY ${CPACK_TEMPORARY_DIRECTORY}/DEBIAN)
set(folder ${CPACK_TOPLEVEL_DIRECTORY}/shlibdeps)
file(WRITE ${folder}/debian/control "")
execute_process(
  COMMAND dpkg-shlibdeps --ignore-missing-info -O ${programs} ${libraries}
  WORKING_DIRECTORY ${folder} OUTPUT_VARIABLE found OUTPUT_STRIP_TRAILING_WHITESPACE
  COMMAND_ERROR_IS_FATAL ANY)
file(REMOVE_RECURSE ${CPACK_TEMPORARY_DIRECTORY}/DEBIAN)
string(REPLACE "shlibs:Depends=" "" found "${found}")
string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", ${found}")

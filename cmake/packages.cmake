# `cpack` in the build folder writes a tarball into packages/, and a .deb where there is a dpkg.
set(CPACK_GENERATOR TGZ)
find_program(HONE_DPKG dpkg)
if(HONE_DPKG)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_FILE_NAME hone-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The hone maintainers")
set(CPACK_PACKAGE_DESCRIPTION
  "Language models, a tuner and the profiler search for a faster kernel. A judge\n"
  "checks each candidate against an f64 answer, and confirms the winner's speedup.")
list(JOIN CPACK_PACKAGE_DESCRIPTION "" CPACK_PACKAGE_DESCRIPTION)
set(CPACK_VERBATIM_VARIABLES ON)
# Or the source package would take the build folder along.
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES /[.]git/ ^${PROJECT_BINARY_DIR}/ ^${PROJECT_SOURCE_DIR}/runs/)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The CUDA toolkit is no dependency: it may come from NVIDIA, a module, conda or wheels.
set(CPACK_DEBIAN_PACKAGE_DEPENDS g++)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ca-certificates, git, make")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "gfortran, openssh-client, python3-torch")
include(CPack)

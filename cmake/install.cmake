# hone looks for its worker, libraries and tasks beside itself, and nowhere else. So all of them go
# into libexec/hone, and bin/hone is a link. The links are relative, so the tree can be moved.
include(GNUInstallDirs)
set(private_folder ${CMAKE_INSTALL_LIBEXECDIR}/hone)
set(data_folder ${CMAKE_INSTALL_DATADIR}/hone)

function(hone_install_link folder name target)
  cmake_path(ABSOLUTE_PATH folder BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX} OUTPUT_VARIABLE from)
  cmake_path(ABSOLUTE_PATH target BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX})
  cmake_path(RELATIVE_PATH target BASE_DIRECTORY ${from})
  set(link ${PROJECT_BINARY_DIR}/links/${name})
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/links)
  file(CREATE_LINK ${target} ${link} SYMBOLIC)
  install(FILES ${link} DESTINATION ${folder})
endfunction()

install(TARGETS hone hone-worker hone-preload DESTINATION ${private_folder})
if(TARGET hone-inject)
  install(TARGETS hone-inject DESTINATION ${private_folder})
endif()
hone_install_link(${CMAKE_INSTALL_BINDIR} hone ${private_folder}/hone)
hone_install_link(${private_folder} tasks ${data_folder}/tasks)
if(NOT PROJECT_BINARY_DIR STREQUAL PROJECT_SOURCE_DIR)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/tasks ${PROJECT_BINARY_DIR}/tasks SYMBOLIC)
endif()

# Laid out as the checkout is, so that the manual's links and paths hold there too.
install(DIRECTORY docs examples prompts skills tasks DESTINATION ${data_folder}
  PATTERN __pycache__ EXCLUDE)
install(FILES README.md ARCHITECTURE.md LICENSE environment.yml DESTINATION ${data_folder})
install(PROGRAMS scripts/install-cuda scripts/install-packages scripts/install-torch
  DESTINATION ${data_folder}/scripts)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)

install(CODE "set(hone [[$<TARGET_FILE:hone>]])
  set(drafts [[${PROJECT_BINARY_DIR}/completions]])
  set(data_root [[${CMAKE_INSTALL_DATADIR}]])")
install(SCRIPT cmake/install_completions.cmake)
# Made now, or a `sudo cmake --install` would leave the build a folder that only root can empty.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/completions)

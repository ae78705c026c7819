# Runs at install time, when the prefix is known. Takes `hone`, `drafts` and `data_root`.
if(NOT IS_ABSOLUTE "${data_root}")
  set(data_root "${CMAKE_INSTALL_PREFIX}/${data_root}")
endif()

function(install_completion shell folder name)
  file(REMOVE "${drafts}/${name}")
  execute_process(COMMAND "${hone}" completion ${shell} OUTPUT_FILE "${drafts}/${name}"
    COMMAND_ERROR_IS_FATAL ANY)
  file(INSTALL "${drafts}/${name}" DESTINATION "${data_root}/${folder}")
  set(CMAKE_INSTALL_MANIFEST_FILES "${CMAKE_INSTALL_MANIFEST_FILES}" PARENT_SCOPE)
endfunction()

install_completion(bash bash-completion/completions hone)
install_completion(fish fish/vendor_completions.d hone.fish)
# Debian's zsh reads site-functions only under /usr/local.
if(data_root STREQUAL "/usr/share" AND EXISTS /etc/debian_version)
  install_completion(zsh zsh/vendor-completions _hone)
else()
  install_completion(zsh zsh/site-functions _hone)
endif()

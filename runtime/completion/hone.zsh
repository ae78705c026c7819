#compdef hone
# From `hone completion zsh`. Put it on the fpath as _hone, or source it after compinit.

_hone_tasks() {
  local -a bundled=(@TASKS@)
  _alternative 'tasks:bundled task:_multi_parts / bundled' 'directories:folder:_files -/'
}

_hone() {
  local command=''
  local -a subcommands
  if ((CURRENT > 2)); then
    command=$words[2]
    shift words
    ((CURRENT--))
  fi
  case $command in
# @RULES@
  esac
}

if [[ $funcstack[1] == _hone ]]; then
  _hone "$@"
else
  compdef _hone hone
fi

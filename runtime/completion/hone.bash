# From `hone completion bash`. It does not need the bash-completion package.

# Sets `offer` for a command and one of: a flag that takes a value, a position, "rest" or "flags".
_hone_look_up() {
  case "$1 $2" in
# @RULES@
    *) return 1 ;;
  esac
}

_hone() {
  local current=$2 command='' position=1 flag='' offer='' word
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    if [[ $word == [=:] ]]; then
      # bash splits --out=DIR and openai:NAME, so the next word belongs to the one before.
      flag=${flag:-joined}
    elif [[ -n $flag ]]; then
      flag=''
    elif [[ $word == -* ]]; then
      _hone_look_up "$command" "$word" && flag=$word
    elif [[ -z $command ]]; then
      command=$word
    else
      position=$((position + 1))
    fi
  done

  offer=nothing
  if [[ -n $flag ]]; then
    _hone_look_up "$command" "$flag"
  elif [[ $current == -* ]]; then
    _hone_look_up "$command" flags
  else
    _hone_look_up "$command" "$position" || _hone_look_up "$command" rest
  fi

  COMPREPLY=()
  case $offer in
    choice*) mapfile -t COMPREPLY < <(compgen -W "${offer#choice}" -- "$current") ;;
    path) compopt -o default ;;
    task)
      local name
      # First the suites, as if they were folders, and then one suite's tasks.
      for name in @TASKS@; do
        if [[ $name != "$current"* ]]; then
          continue
        elif [[ $name != */* ]]; then
          COMPREPLY+=("$name/")
          compopt -o nospace
        elif [[ $current == */* ]]; then
          COMPREPLY+=("$name")
        fi
      done
      compopt -o plusdirs
      ;;
  esac
}

complete -F _hone hone

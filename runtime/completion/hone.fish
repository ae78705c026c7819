# From `hone completion fish`.

function __hone_is_command
    set -l words (commandline -opc)
    test "$words[2]" = $argv[1]
end

# Which positional argument the cursor is at. Takes the flags that have a value.
function __hone_position
    set -l position 1
    set -l previous ''
    for word in (commandline -opc)[3..]
        if not contains -- $previous $argv; and not string match -q -- '-*' $word
            set position (math $position + 1)
        end
        set previous $word
    end
    echo $position
end

function __hone_offer
    set -l current (commandline -ct | string replace -r -- '^--[^=]*=' '')
    switch $argv[1]
        case choice
            printf '%s\n' $argv[2..]
        case path
            __fish_complete_path "$current"
        case task
            printf '%s\tBundled\n' @TASKS@
            __fish_complete_directories "$current"
    end
end

complete -c hone -f
# @RULES@

# Bash completion for porch. It asks the program for its commands, options, designs and boards.
# shellcheck shell=bash

# _porch_names PORCH SECTION: the first column of that section of `porch list`.
_porch_names() {
    "$1" list 2>/dev/null | awk -v wanted="$2:" '/^[^ ]/ { on = $0 == wanted } on && /^ / { print $1 }'
}

_porch() {
    local porch=${1/#\~/$HOME} word=$2 before=$3 help choices=
    # Bash splits --board=de0 into three words.
    if [[ $before == = ]]; then before=${COMP_WORDS[COMP_CWORD - 2]}; fi
    if [[ $word == = ]]; then word=; fi

    if ((COMP_CWORD == 1)); then
        choices="$("$porch" --help | awk '/^  [a-z]/ { print $1 }') --help --version"
    else
        help=$("$porch" "${COMP_WORDS[1]}" --help 2>/dev/null)
        if [[ $word == -* ]]; then
            choices=$(sed -nE 's/^  (-., )?(--[a-z0-9-]+).*/\2/p' <<<"$help")
        elif [[ $before == --board ]]; then
            choices=$(_porch_names "$porch" Boards)
        elif [[ $before == --lang ]]; then
            choices=$(grep -e --lang= <<<"$help" | grep -owE 'c|verilog|vhdl')
        elif [[ $before != -* || ! $help =~ \ $before(=|,\ --[a-z-]+=) ]] && [[ $help == *DESIGN* ]]; then
            choices=$(_porch_names "$porch" Designs)
            compopt -o plusdirs 2>/dev/null
        fi
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _porch porch

# shellcheck shell=bash
# Completion for walkbench. The program lists the words, each after the kind of place where it fits.
_walkbench() {
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} wanted kind word
    if ((COMP_CWORD == 1)); then
        wanted='command'
    elif [[ $current == = ]]; then
        wanted=$previous current=
    elif [[ $previous == = ]]; then
        wanted=${COMP_WORDS[COMP_CWORD - 2]}
    elif [[ $current == -* ]]; then
        wanted=option
    elif [[ $previous == --* ]]; then
        wanted=$previous
    elif ((COMP_CWORD == 2)); then
        wanted=problem
    else
        wanted=parameter
    fi
    COMPREPLY=()
    while read -r kind word; do
        [[ $kind == "$wanted" && $word == "$current"* ]] && COMPREPLY+=("$word")
    done < <("${COMP_WORDS[0]}" __complete "${COMP_WORDS[1]-}" "${COMP_WORDS[2]-}" 2>/dev/null)
    if [[ ${COMPREPLY[0]-} == *= ]]; then
        compopt -o nospace -o bashdefault 2>/dev/null
    fi
    return 0
}
complete -o default -F _walkbench walkbench

#!/bin/sh
# Calls the user's submit script with THREADS MEM_MB MINUTES GPUS JOB_SCRIPT.
#
# Without a status script, Snakemake waits for a file that the job writes as it ends, and a killed
# job writes none. So the job gets a heartbeat, and a watcher writes that file if the beat stops.
: "${LEXLOOM_SUBMIT:?must name your submit script}"
job=$5 pulse=$5.$$.pulse run=$PPID seconds=2 most_missed=15
failed=$(sed -n "s/.*(touch '\(.*\.jobfailed\)'; exit 1)\$/\1/p" "$job")
[ -n "$failed" ] || exec "$LEXLOOM_SUBMIT" "$@"

script=$(cat "$job")
cat > "$job" <<END
$(printf '%s\n' "$script" | sed '/\.jobfailed/,$d')
echo 0 > '$pulse'
(n=0; while sleep $seconds && kill -0 \$\$; do echo \$((n += 1)) > '$pulse'; done) > /dev/null 2>&1 &
$(printf '%s\n' "$script" | sed '/\.jobfailed/,$!d')
status=\$?; kill \$!; wait; echo ended > '$pulse'; exit \$status
END
"$LEXLOOM_SUBMIT" "$@" || exit

missed=0 last=
while sleep $seconds && kill -0 $run 2> /dev/null && [ -e "$job" ]; do
    beat=$(cat "$pulse" 2> /dev/null) || continue  # it is still in the queue
    [ "$beat" = ended ] && break
    [ "$beat" = "$last" ] && missed=$((missed + 1)) || missed=0
    last=$beat
    if [ $missed -ge $most_missed ]; then
        echo "lexloom: ${job##*/} has been silent for $((seconds * missed)) seconds, so the" \
            "scheduler has killed it, perhaps for passing its $2 MB or $3 minutes." \
            "To ask for more: --set-resources RULE:mem_mb=N RULE:runtime=N" >&2
        touch "$failed"
        break
    fi
done > /dev/null &

# starve.sh TOOL ARGUMENT...: runs a tool on four threads with more and more memory, until it has
# enough. Each failure before that must be clean, and leave the file `out` alone in the folder.
failures=0
for ((limit = 6000; limit < 1000000; limit += limit / 8)); do
  (ulimit -v $limit && exec "$1" --version) >/dev/null 2>&1 || continue # too little to start
  echo kept >out
  said=$( (ulimit -v $limit && exec "$1" --threads=4 "${@:2}") 2>&1 >/dev/null)
  status=$?
  if ((status == 0)); then
    ((failures > 0))
    exit
  fi
  ((failures++))
  if [[ $status != 1 || $said != *memory* || $(ls -A) != out || $(cat out) != kept ]]; then
    echo "With $limit kB it exits with $status, leaves $(ls -A), and says: $said"
    exit 1
  fi
done
exit 1

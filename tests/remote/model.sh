#!/bin/sh
# A scripted model. Each reply waits for the file $1/go, is counted in $1/calls, and naps less than
# the start.
cat >/dev/null
until [ -e "$1/go" ] || [ ! -d "$1" ]; do sleep 0.05; done
echo $$ >>"$1/calls"
echo '```cpp'
echo "#define CALL $$"
sed 's/3000;/500;/' "$(dirname "$0")/../data/sleepy/kernel.cpp"
echo '```'

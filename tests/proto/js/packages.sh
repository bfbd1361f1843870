# shellcheck shell=bash
# Sourced from the top of the repository: installs the npm packages if they are missing or stale,
# and puts their programs on the PATH.

if [[ ! proto/js/node_modules/.package-lock.json -nt proto/js/package-lock.json ]]; then
    (cd proto/js && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error)
fi
PATH=$PWD/proto/js/node_modules/.bin:$PATH

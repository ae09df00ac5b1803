#!/usr/bin/env bash
# Lints the shell scripts with shellcheck, the Python with flake8, and the page's scripts with
# ESLint. CSSTree checks the page's style sheet.
# shellcheck source=.ci/common.sh
source "$(dirname "$0")/common.sh"

need_packages git shellcheck flake8 eslint node-css-tree
status=0
project_files '*.sh' .ci/run | xargs -0 shellcheck --external-sources || status=1
project_files '*.py' | xargs -0 -r /usr/bin/flake8 --max-line-length 100 || status=1
export NODE_PATH=/usr/share/nodejs # Debian's packages, which another build of Node does not search
project_files '*.js' | xargs -0 -r /usr/bin/eslint --format unix || status=1
project_files '*.css' | xargs -0 -r -n 1 node -e '
    const text = require("fs").readFileSync(process.argv[1], "utf8");
    require("css-tree").parse(text, {onParseError(error) { throw error; }});' || status=1
exit $status

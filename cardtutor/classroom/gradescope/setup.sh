#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image. cardlib gets a Python of its own:
# the image's is too old, and Gradescope's harness depends on it.
set -euo pipefail
umask 022
root=${AUTOGRADER_ROOT:-/autograder}
runtime=$root/runtime

if ! python3 -m pip --version; then
    apt-get update
    apt-get install -y python3-pip
fi
python3 -m pip install --target "$runtime/uv" uv

uv=$runtime/uv/bin/uv
export UV_PYTHON_INSTALL_DIR=$runtime/python UV_NO_CACHE=1
"$uv" venv --python '>=3.11' "$runtime/venv"
python=$runtime/venv/bin/python
"$uv" pip install --python "$python" --compile-bytecode -r "$root/source/requirements.txt"

libraries=$("$python" -c 'import sysconfig; print(sysconfig.get_path("purelib"))')
cp -r "$root/source/cardlib" "$root/source/cardtutor" "$libraries"
"$python" -m compileall -q "$libraries/cardlib" "$libraries/cardtutor"
chmod -R a+rX "$runtime"

# A grader that cannot work should fail the build, not the first student.
"$python" -I -c 'import sys; from cardtutor.classroom.gradescope.autograder import set_up
set_up(sys.argv[1])' "$root"

#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image. cardlib gets a Python of its own:
# the image's is too old, and Gradescope's harness depends on it.
set -euo pipefail
umask 022

# These are the versions that were tested. The libraries are pinned in requirements.txt.
python_version=3.14
uv_version=0.13.15

root=${AUTOGRADER_ROOT:-/autograder}
runtime=$root/runtime

fail() {
    echo "The autograder cannot be built: $*" >&2
    exit 1
}

if ! python3 -m pip --version; then
    apt-get update
    apt-get install -y python3-pip
fi
python3 -m pip install --target "$runtime/uv" "uv==$uv_version" ||
    fail "pip could not install uv $uv_version, which sets up Python. Its reason is above."

# uv uses a Python of this version if the image has one, and otherwise downloads it.
uv=$runtime/uv/bin/uv
export UV_PYTHON_INSTALL_DIR=$runtime/python UV_NO_CACHE=1
"$uv" venv --python "$python_version" "$runtime/venv" ||
    fail "it needs Python $python_version, the version that it was tested with, and uv could" \
        "neither find nor download a working one. Its reason is above." \
        "Build again, or choose a base image that has Python $python_version."

python=$runtime/venv/bin/python
"$uv" pip sync --python "$python" --compile-bytecode "$root/source/requirements.txt" ||
    fail "uv could not install the libraries in requirements.txt for Python $python_version." \
        "Its reason is above."

libraries=$("$python" -c 'import sysconfig; print(sysconfig.get_path("purelib"))')
cp -r "$root/source/cardlib" "$root/source/cardtutor" "$libraries"
"$python" -m compileall -q "$libraries/cardlib" "$libraries/cardtutor"
chmod -R a+rX "$runtime"

# A grader that cannot work should fail the build, not the first student.
"$python" -I -X utf8 -m cardtutor.classroom.gradescope.autograder try-out "$root" ||
    fail "the grader does not start. Its reason is above."
